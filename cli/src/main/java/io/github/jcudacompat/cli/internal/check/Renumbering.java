package io.github.jcudacompat.cli.internal.check;

import io.github.jcudacompat.cli.internal.check.StatusFlow.Comparison;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.IntPredicate;
import java.util.stream.Collectors;
import jcuda.runtime.cudaError;
import org.jspecify.annotations.Nullable;

/** Picks the comparisons that use the numbers of JCuda 0.9.2 and earlier. A binary does not name its release. */
final class Renumbering {
    private static final Map<String, String> OLD_NAMES = Table.read("renumbered-errors.txt");
    /** No error had a number from here up, but for one that is still the same. */
    private static final int FIRST_NEW_NUMBER = 83;

    private static final int STARTUP_FAILURE = 127;
    private static final int LAST_NEW_NUMBER = cudaError.cudaErrorUnknown;

    private Renumbering() {}

    static List<CheckReport.Renumbered> in(List<Comparison> comparisons) {
        Set<String> oldClasses = classesWith(comparisons, number -> isOld(number) && nameToday(number) == null);
        Set<String> newClasses = classesWith(
                comparisons,
                number -> number >= FIRST_NEW_NUMBER && number <= LAST_NEW_NUMBER && number != STARTUP_FAILURE);
        return comparisons.stream()
                .filter(each -> isOld(each.number()))
                .filter(each -> oldClasses.contains(classOf(each))
                        || (!newClasses.contains(classOf(each)) && !isLikelyMeantAsToday(each)))
                .map(Renumbering::describe)
                .toList();
    }

    /** Today's programs often test for an invalid value, and for a stub where they look for a device. */
    private static boolean isLikelyMeantAsToday(Comparison comparison) {
        return comparison.number() == cudaError.cudaErrorInvalidValue
                || (comparison.number() == cudaError.cudaErrorStubLibrary
                        && comparison.function().equals("cudaGetDeviceCount"));
    }

    private static CheckReport.Renumbered describe(Comparison comparison) {
        String constant = Objects.requireNonNull(OLD_NAMES.get(String.valueOf(comparison.number())));
        try {
            int today = cudaError.class.getField(constant).getInt(null);
            return new CheckReport.Renumbered(
                    constant,
                    comparison.number(),
                    today,
                    nameToday(comparison.number()),
                    comparison.function(),
                    comparison.place());
        } catch (ReflectiveOperationException e) {
            throw new LinkageError(e.getMessage(), e);
        }
    }

    private static Set<String> classesWith(List<Comparison> comparisons, IntPredicate numbers) {
        return comparisons.stream()
                .filter(each -> numbers.test(each.number()))
                .map(Renumbering::classOf)
                .collect(Collectors.toSet());
    }

    private static String classOf(Comparison comparison) {
        return comparison.place().substring(0, comparison.place().lastIndexOf('.'));
    }

    private static boolean isOld(int number) {
        return OLD_NAMES.containsKey(String.valueOf(number));
    }

    private static @Nullable String nameToday(int number) {
        String name = cudaError.stringFor(number);
        return name.startsWith("cuda") ? name : null;
    }
}

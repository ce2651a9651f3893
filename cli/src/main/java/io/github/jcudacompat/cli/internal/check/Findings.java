package io.github.jcudacompat.cli.internal.check;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Judges a {@link Survey} against our {@link Surface}. */
final class Findings {
    private static final int MAX_COUNTERPARTS = 5;

    private final Survey survey;
    private final Surface surface = new Surface();
    private final List<Reference> replaced;

    private Findings(Survey survey) {
        this.survey = survey;
        this.replaced = survey.users.keySet().stream()
                .filter(reference -> Surface.replaces(reference.owner()))
                .sorted(Comparator.comparing(Reference::longName))
                .toList();
    }

    static CheckReport in(Survey survey) {
        return new Findings(survey).report();
    }

    private CheckReport report() {
        List<CheckReport.Missing> missing = missing();
        List<CheckReport.Renumbered> renumbered = Renumbering.in(survey.statuses.comparisons());
        List<CheckReport.Bundled> bundled = bundled();
        List<CheckReport.Sibling> siblings = siblings();
        return new CheckReport(
                Stream.of(missing, renumbered, bundled, siblings).allMatch(List::isEmpty),
                survey.classCount,
                (int) replaced.stream()
                        .filter(reference -> !reference.name().isEmpty())
                        .count(),
                missing,
                renumbered,
                bundled,
                siblings,
                differences(),
                otherLibraries(),
                namesOf(surface::needsGpu),
                counterparts());
    }

    private List<CheckReport.Missing> missing() {
        return replaced.stream()
                .flatMap(reference -> (surface.has(reference)
                                ? surface.whyUnsupported(reference)
                                : Optional.of("JCuda Compat does not have it, and neither does JCuda 12.6.0."))
                                .map(reason -> new CheckReport.Missing(
                                        reference.longName(), reason, usersOf(reference::equals)))
                                .stream())
                .toList();
    }

    private List<CheckReport.Bundled> bundled() {
        List<CheckReport.Bundled> found = new ArrayList<>();
        survey.holders.forEach((name, holder) -> {
            int classes = holder.hasOurClasses ? 0 : holder.copiedClasses.size();
            String remedy = classes > 0
                    ? "Put jcuda-compat-core and jcuda-compat-cublas before it on the class path, as 'jcuda-compat run'"
                            + " does. If it is upstream's own jar, or lies inside an archive,"
                            + " exclude it from the build."
                    : "Nothing loads these once jcuda-compat-core and jcuda-compat-cublas come first on the class path."
                            + " Remove them.";
            if (classes > 0 || !holder.natives.isEmpty()) {
                found.add(new CheckReport.Bundled(name, classes, List.copyOf(holder.natives), remedy));
            }
        });
        return found;
    }

    private List<CheckReport.Sibling> siblings() {
        return librariesOf(reference -> true)
                .filter(Surface.SIBLINGS::contains)
                .map(library -> new CheckReport.Sibling(
                        library,
                        "This project does not replace it. Keep org.jcuda:" + library
                                + " and its natives, exclude their"
                                + " dependency on org.jcuda:jcuda and jcublas, and install the NVIDIA"
                                + " library that they were built for.",
                        usersOf(reference ->
                                Reference.libraryOf(reference.owner()).equals(library))))
                .toList();
    }

    private List<String> otherLibraries() {
        return librariesOf(reference -> !Surface.replaces(reference.owner())
                        && !survey.otherJcudaClasses.containsKey(reference.owner()))
                .filter(library -> !Surface.SIBLINGS.contains(library) && !library.equals("compat"))
                .map(library -> "jcuda." + library)
                .toList();
    }

    private List<CheckReport.Difference> differences() {
        return Table.read("differences.txt").entrySet().stream()
                .map(row -> new CheckReport.Difference(
                        namesOf(reference -> matches(reference, row.getKey())), row.getValue()))
                .filter(difference -> !difference.members().isEmpty())
                .toList();
    }

    private List<CheckReport.Counterpart> counterparts() {
        Map<String, Integer> uses = new TreeMap<>();
        Map<String, String> facade = new HashMap<>();
        Table.read("counterparts.txt")
                .forEach((pattern, counterpart) -> replaced.stream()
                        .filter(reference -> matches(reference, pattern))
                        .forEach(reference -> {
                            uses.merge(
                                    reference.shortName(),
                                    survey.users
                                            .getOrDefault(reference, List.of())
                                            .size(),
                                    Integer::sum);
                            facade.put(reference.shortName(), counterpart);
                        }));
        return uses.entrySet().stream()
                .sorted(Map.Entry.<String, Integer>comparingByValue().reversed())
                .limit(MAX_COUNTERPARTS)
                .map(use -> new CheckReport.Counterpart(
                        use.getKey(), use.getValue(), facade.getOrDefault(use.getKey(), "")))
                .toList();
    }

    /** A pattern may leave out the class. */
    private static boolean matches(Reference reference, String pattern) {
        return reference.shortName().matches("(\\w+\\.)?(" + pattern + ")");
    }

    private List<String> namesOf(Predicate<Reference> chosen) {
        return replaced.stream()
                .filter(chosen)
                .map(Reference::shortName)
                .distinct()
                .toList();
    }

    private Stream<String> librariesOf(Predicate<Reference> chosen) {
        return survey.users.keySet().stream()
                .filter(chosen)
                .map(reference -> Reference.libraryOf(reference.owner()))
                .distinct()
                .sorted();
    }

    private List<String> usersOf(Predicate<Reference> chosen) {
        return survey.users.entrySet().stream()
                .filter(use -> chosen.test(use.getKey()))
                .flatMap(use -> use.getValue().stream())
                .distinct()
                // The application's own classes are the ones to look at first.
                .sorted(Comparator.comparing((String user) -> user.startsWith("jcuda."))
                        .thenComparing(user -> user))
                .toList();
    }
}

package io.github.jcudacompat.parity;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertSame;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.github.jcudacompat.generator.model.FacadeEnum;
import io.github.jcudacompat.kit.Needs;
import io.github.jcudacompat.kit.Outcome;
import io.github.jcudacompat.kit.Project;
import io.github.jcudacompat.kit.parity.Upstream;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.util.EnumSet;
import java.util.Locale;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import jcuda.compat.ComputeMode;
import jcuda.compat.DeviceFlag;
import jcuda.compat.DeviceSchedule;
import jcuda.compat.FuncCache;
import jcuda.compat.MemcpyKind;
import jcuda.compat.blas.AtomicsMode;
import jcuda.compat.blas.MathFlag;
import jcuda.compat.blas.MathMode;
import jcuda.runtime.JCuda;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;

/** The facade's enums against the constants in upstream's jars. */
class EnumParityTest {

    @TestFactory
    Stream<DynamicTest> eachConstantHasTheValueOfItsNamesakeAndMakesTheRoundTrip() {
        return DynamicTest.stream(Project.enums().stream(), each -> each.type().simpleName(), facade -> {
            Class<?> type = Class.forName(facade.type().reflectionName());
            for (FacadeEnum.Member member : facade.members()) {
                Object constant = type.getField(member.name()).get(null);
                int value = upstream(facade, member.legacy().name());

                assertEquals(value, type.getMethod("value").invoke(constant));
                assertSame(constant, type.getMethod("of", int.class).invoke(null, value));
                assertTrue(
                        letters(member.legacy().name()).endsWith(letters(member.name()))
                                || member.name().equals("JCUDA_INTERNAL"),
                        member.name());
            }
            assertEquals(
                    "java.lang.IllegalArgumentException: " + type.getSimpleName()
                            + " has no constant with the value 123456",
                    Outcome.of(() -> type.getMethod("of", int.class).invoke(null, 123_456)));
        });
    }

    @TestFactory
    Stream<DynamicTest> everyValueOfEveryConstantClassHasAConstant() {
        Stream<Class<?>> classes = Upstream.LATEST.classes().stream()
                .filter(type -> type.getPackageName().matches("jcuda.(runtime|jcublas)"))
                .filter(type -> Stream.of(type.getMethods())
                        .anyMatch(method -> method.getName().equals("stringFor")));
        return DynamicTest.stream(classes, Class::getName, theirs -> {
            Set<Integer> missing = new TreeSet<>();
            for (Field field : theirs.getFields()) {
                missing.add(field.getInt(null));
            }
            for (FacadeEnum facade : Project.enums()) {
                if (facade.legacy().reflectionName().equals(theirs.getName())) {
                    facade.members()
                            .forEach(member -> missing.remove(
                                    Long.decode(member.legacy().literal()).intValue()));
                    missing.removeIf(value -> value == 0 && facade.flags());
                }
            }
            assertEquals(Set.of(), missing);
        });
    }

    @TestFactory
    Stream<DynamicTest> everySetOfFlagsMakesTheRoundTripAndNoOtherBitIsDropped() {
        return DynamicTest.stream(
                Project.enums().stream().filter(FacadeEnum::flags),
                each -> each.type().simpleName(),
                facade -> {
                    Class<?> type = Class.forName(facade.type().reflectionName());
                    Method fromMask = type.getMethod("fromMask", int.class);
                    int known = 0;
                    for (FacadeEnum.Member member : facade.members()) {
                        assertEquals(
                                1,
                                Integer.bitCount(
                                        upstream(facade, member.legacy().name())),
                                member.name());
                        known |= upstream(facade, member.legacy().name());
                    }
                    for (int mask : IntStream.concat(IntStream.range(0, 256), IntStream.of(Integer.MIN_VALUE))
                            .toArray()) {
                        if ((mask & ~known) == 0) {
                            Set<?> flags = (EnumSet<?>) fromMask.invoke(null, mask);
                            assertEquals(Integer.bitCount(mask), flags.size());
                            assertEquals(
                                    mask, type.getMethod("toMask", Set.class).invoke(null, flags));
                        } else {
                            String outcome = Outcome.of(() -> fromMask.invoke(null, mask));
                            assertTrue(
                                    outcome.endsWith("bits 0x%x, which are no %s"
                                            .formatted(mask & ~known, type.getSimpleName())),
                                    outcome);
                        }
                    }
                });
    }

    @Test
    void namedEnumsCountFromZero() {
        assertEquals(
                "[HOST_TO_HOST, HOST_TO_DEVICE, DEVICE_TO_HOST, DEVICE_TO_DEVICE, DEFAULT]",
                IntStream.range(0, MemcpyKind.values().length)
                        .mapToObj(MemcpyKind::of)
                        .toList()
                        .toString());
        assertEquals(
                "[PREFER_NONE, PREFER_SHARED, PREFER_L1, PREFER_EQUAL]",
                IntStream.range(0, FuncCache.values().length)
                        .mapToObj(FuncCache::of)
                        .toList()
                        .toString());
        assertEquals(
                "[DEFAULT, EXCLUSIVE, PROHIBITED, EXCLUSIVE_PROCESS]",
                IntStream.range(0, ComputeMode.values().length)
                        .mapToObj(ComputeMode::of)
                        .toList()
                        .toString());
        assertEquals(
                "[NOT_ALLOWED, ALLOWED]",
                IntStream.range(0, AtomicsMode.values().length)
                        .mapToObj(AtomicsMode::of)
                        .toList()
                        .toString());
    }

    @Test
    void fieldsAndFlagsThatShareANumberLeaveNoBitOut() throws ReflectiveOperationException {
        Needs.linuxOnX86();
        Class<?> theirs = Upstream.theirs(JCuda.class);

        assertEquals(theirs.getField("cudaDeviceScheduleMask").get(null), DeviceSchedule.MASK);
        assertEquals(
                theirs.getField("cudaDeviceMask").get(null),
                DeviceSchedule.MASK | DeviceFlag.toMask(EnumSet.allOf(DeviceFlag.class)));
        assertEquals(0, MathMode.MASK & MathFlag.toMask(EnumSet.allOf(MathFlag.class)));
    }

    private static int upstream(FacadeEnum facade, String constant) throws ReflectiveOperationException {
        if (facade.legacy().simpleName().equals("JCuda")) {
            Needs.linuxOnX86();
        }
        return Upstream.theirs(Class.forName(facade.legacy().reflectionName()))
                .getField(constant)
                .getInt(null);
    }

    private static String letters(String name) {
        return name.replace("_", "").toLowerCase(Locale.ROOT);
    }
}

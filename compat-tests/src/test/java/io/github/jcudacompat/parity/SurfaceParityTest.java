package io.github.jcudacompat.parity;

import static org.junit.jupiter.api.Assertions.assertEquals;

import io.github.jcudacompat.support.Needs;
import java.lang.reflect.Array;
import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.lang.reflect.Member;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import jcuda.NativePointerObject;
import jcuda.Pointer;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.function.ThrowingConsumer;

/** Our classes declare what upstream's do, no less and no more, with the same values and texts. */
class SurfaceParityTest {
    @Test
    void allThreePackagesAreCompared() {
        assertEquals(14 + 66 + 14, Upstream.coveredClasses().size());
    }

    @TestFactory
    Stream<DynamicTest> declarations() {
        return forEach(type -> true, theirs -> {
            Set<String> missing = declarations(theirs);
            Set<String> surplus = declarations(Upstream.ours(theirs));
            missing.removeAll(declarations(Upstream.ours(theirs)));
            surplus.removeAll(declarations(theirs));
            assertEquals(missing, surplus, "only upstream's, against only ours");
            assertEquals(Set.of(), missing);
        });
    }

    @TestFactory
    Stream<DynamicTest> constantValues() {
        return forEach(type -> !constants(type).isEmpty(), theirs -> {
            if (theirs.getSimpleName().equals("JCuda")) {
                // Reading a field initialises the class, which loads upstream's native library.
                Needs.linuxOnX86();
            }
            for (Field field : constants(theirs)) {
                Object ours = Upstream.ours(theirs).getField(field.getName()).get(null);
                assertEquals(field.get(null).toString(), ours.toString(), field.getName());
            }
        });
    }

    @TestFactory
    Stream<DynamicTest> stringFor() {
        return forEach(type -> declares(type, "stringFor"), theirs -> {
            Set<Integer> values = IntStream.rangeClosed(-3, 1100).boxed().collect(Collectors.toSet());
            for (Field field : constants(theirs)) {
                values.add(field.getInt(null));
            }
            Method expected = theirs.getMethod("stringFor", int.class);
            Method actual = Upstream.ours(theirs).getMethod("stringFor", int.class);
            for (int value : values) {
                assertEquals(expected.invoke(null, value), actual.invoke(null, value));
            }
        });
    }

    @TestFactory
    Stream<DynamicTest> defaultsAndTextsOfStructsAndHandles() {
        return forEach(
                type -> Stream.of(type.getConstructors()).anyMatch(each -> each.getParameterCount() == 0), theirs -> {
                    Class<?> ours = Upstream.ours(theirs);
                    assertEquals(
                            describe(theirs.getConstructor().newInstance()),
                            describe(ours.getConstructor().newInstance()));
                    for (int seed = 0; seed < 20; seed++) {
                        assertEquals(
                                describe(sample(theirs, new Random(seed))), describe(sample(ours, new Random(seed))));
                    }
                });
    }

    @TestFactory
    Stream<DynamicTest> constructorsFillTheSameFields() {
        return forEach(
                type -> type.getPackageName().equals("jcuda.runtime") && type.getConstructors().length > 1, theirs -> {
                    assertEquals(constructed(theirs), constructed(Upstream.ours(theirs)));
                });
    }

    @Test
    void fieldsThatSiblingNativesUseAreThere() throws ReflectiveOperationException {
        for (Class<?> ours : List.of(NativePointerObject.class, Pointer.class)) {
            for (Field field : Upstream.theirs(ours).getDeclaredFields()) {
                assertEquals(
                        field.toString(), ours.getDeclaredField(field.getName()).toString());
            }
        }
    }

    private static Stream<DynamicTest> forEach(Predicate<Class<?>> filter, ThrowingConsumer<Class<?>> check) {
        return DynamicTest.stream(Upstream.coveredClasses().stream().filter(filter), Class::getName, check);
    }

    private static Set<String> declarations(Class<?> type) {
        Stream<Member> members = Stream.of(
                        type.getDeclaredFields(), type.getDeclaredConstructors(), type.getDeclaredMethods())
                .flatMap(Stream::of);
        Set<String> declarations = members.filter(
                        member -> (member.getModifiers() & (Modifier.PUBLIC | Modifier.PROTECTED)) != 0)
                .map(Object::toString)
                .collect(Collectors.toCollection(TreeSet::new));
        declarations.add(
                type.toGenericString() + " extends " + type.getSuperclass() + Arrays.toString(type.getInterfaces()));
        declarations.add("values " + Arrays.toString(type.getEnumConstants()));
        return declarations;
    }

    private static List<Field> constants(Class<?> type) {
        return Stream.of(type.getFields())
                .filter(field -> Modifier.isStatic(field.getModifiers()))
                .toList();
    }

    private static boolean declares(Class<?> type, String method) {
        return Stream.of(type.getDeclaredMethods())
                .anyMatch(each -> each.getName().equals(method));
    }

    private static Set<String> constructed(Class<?> type) throws ReflectiveOperationException {
        Set<String> results = new TreeSet<>();
        for (Constructor<?> constructor : type.getConstructors()) {
            Random random = new Random(1);
            List<Object> arguments = new ArrayList<>();
            for (Class<?> parameter : constructor.getParameterTypes()) {
                arguments.add(sample(parameter, random));
            }
            results.add(constructor + " gives " + describe(constructor.newInstance(arguments.toArray())));
        }
        return results;
    }

    private static Object sample(Class<?> type, Random random) throws ReflectiveOperationException {
        if (type.isPrimitive()) {
            return (byte) random.nextInt(type == byte.class ? 256 : 6);
        }
        Object object = type.getConstructor().newInstance();
        for (Class<?> ancestor = type; ancestor != null; ancestor = ancestor.getSuperclass()) {
            if (ancestor.getSimpleName().equals("NativePointerObject")) {
                Field handle = ancestor.getDeclaredField("nativePointer");
                handle.setAccessible(true);
                handle.setLong(object, random.nextLong());
            }
        }
        for (Field field : sortedFields(type)) {
            if (field.getType().isArray()) {
                for (int i = 0; i < Array.getLength(field.get(object)); i++) {
                    Array.set(field.get(object), i, sample(field.getType().getComponentType(), random));
                }
            } else {
                field.set(object, sample(field.getType(), random));
            }
        }
        return object;
    }

    private static String describe(Object object) throws ReflectiveOperationException {
        List<Object> parts = new ArrayList<>(List.of(object));
        for (String method : List.of("toFormattedString", "getName")) {
            if (declares(object.getClass(), method)) {
                parts.add(object.getClass().getMethod(method).invoke(object));
            }
        }
        for (Field field : sortedFields(object.getClass())) {
            parts.add(field.get(object));
        }
        return Arrays.deepToString(parts.toArray()).replaceAll("(jcuda[\\w.]+)@\\p{XDigit}+", "$1");
    }

    private static List<Field> sortedFields(Class<?> type) {
        return Stream.of(type.getFields())
                .sorted(Comparator.comparing(Field::getName))
                .toList();
    }
}

package io.github.jcudacompat.headers;

import io.github.jcudacompat.generator.model.Field;
import io.github.jcudacompat.generator.model.Function;
import io.github.jcudacompat.generator.model.Parameter;
import io.github.jcudacompat.generator.model.Struct;
import io.github.jcudacompat.support.Finished;
import io.github.jcudacompat.support.Needs;
import io.github.jcudacompat.support.Project;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** What a C++ compiler and the libraries of one CUDA version say about the names in our tables. */
record HeaderFacts(Map<String, String> facts, Set<String> exported) {
    /** Prints a type as {@code int4} or {@code struct24}, and a pointer by its target, as {@code const*8}. */
    private static final String PROLOGUE = """
            #include <cstddef>
            #include <iostream>
            #include <string>
            #include <type_traits>
            #include <cuda.h>
            #include <cuda_runtime_api.h>
            #include <cuda_gl_interop.h>
            #include <cuda_profiler_api.h>
            #include <cublas_v2.h>

            #define TEXT(name) #name
            #define EXPANDED(name) TEXT(name)

            template <class T, class = void> struct Size : std::integral_constant<int, 0> {};
            template <class T> struct Size<T, std::enable_if_t<std::is_object_v<T> && sizeof(T)>>
                : std::integral_constant<int, sizeof(T)> {};

            template <class T> std::string type() {
                using Target = std::remove_pointer_t<T>;
                if (std::is_pointer_v<T>) {
                    return (std::is_const_v<Target> ? "const*" : "*") + std::to_string(Size<Target>::value);
                }
                bool real = std::is_floating_point_v<std::remove_all_extents_t<T>>;
                return (std::is_class_v<T> ? "struct" : real ? "float" : "int") + std::to_string(sizeof(T));
            }

            template <class F> struct Prototype;
            template <class R, class... A> struct Prototype<R (*)(A...)> {
                static std::string text() { return (type<R>() + ... + (" " + type<A>())); }
            };
            """;

    static HeaderFacts of(Path cuda, int major, Path scratch) throws IOException {
        Needs.program("g++");
        Needs.program("nm");
        Files.createDirectories(scratch.resolve("GL"));
        Files.writeString(scratch.resolve("GL/gl.h"), "typedef unsigned GLuint, GLenum;");
        Path source = Files.writeString(scratch.resolve("facts.cpp"), program(major));
        Path include = cuda.resolve("include");
        Path program = scratch.resolve("facts");
        Finished.outputOf(
                "g++",
                "-std=c++17",
                "-w",
                "-I" + scratch,
                "-I" + include,
                "-I" + include.resolve("cccl"),
                "-o",
                program,
                source);

        String symbols = Finished.outputOf(
                "nm",
                "--dynamic",
                "--defined-only",
                cuda.resolve("lib/libcudart.so"),
                cuda.resolve("lib/stubs/libcuda.so"),
                cuda.resolve("lib/stubs/libcublas.so"));
        return new HeaderFacts(
                Finished.outputOf(program)
                        .lines()
                        .map(line -> line.split("=", 2))
                        .collect(Collectors.toMap(fact -> fact[0], fact -> fact[1])),
                symbols.lines().map(line -> line.replaceAll(".* |@.*", "")).collect(Collectors.toSet()));
    }

    static Stream<Function> functions(int major) {
        return Project.libraries().stream()
                .flatMap(library -> library.linked().stream())
                .filter(function -> function.requireLink().majors().include(major));
    }

    static Stream<Struct> structs() {
        return Project.structs().stream().filter(struct -> struct.cType() != null);
    }

    String get(String key) {
        return Objects.requireNonNull(facts.get(key), key);
    }

    private static String program(int major) {
        StringBuilder helpers = new StringBuilder();
        Map<String, String> expressions = new LinkedHashMap<>();
        functions(major).forEach(function -> {
            String symbol = function.requireLink().symbolIn(major);
            expressions.put("symbol " + symbol, "EXPANDED(" + symbol.replace("_v2", "") + ")");
            expressions.put(
                    "prototype " + symbol, "Prototype<decltype(" + address(function, symbol, helpers) + ")>::text()");
        });
        structs().forEach(struct -> {
            String name = struct.type().simpleName();
            helpers.append("using %s_c = %s;%n".formatted(name, struct.cType()));
            expressions.put("size " + name, "sizeof(" + name + "_c)");
            for (Field field : struct.offsets(major).keySet()) {
                String key = name + "." + field.name();
                expressions.put("offset " + key, "offsetof(%s_c, %s)".formatted(name, field.member()));
                expressions.put("type " + key, "type<decltype(%s_c().%s)>()".formatted(name, field.member()));
            }
        });
        return PROLOGUE
                + helpers
                + expressions.entrySet().stream()
                        .map(fact ->
                                "std::cout << \"%s=\" << %s << std::endl;%n".formatted(fact.getKey(), fact.getValue()))
                        .collect(Collectors.joining("", "int main() {\n", "}\n"));
    }

    /** The header overloads the functions with a compute type, for C++. The exported one takes the newer enum. */
    private static String address(Function function, String symbol, StringBuilder helpers) {
        List<String> names = function.parameters().stream().map(Parameter::name).toList();
        if (!names.contains("computeType")) {
            return "&" + symbol;
        }
        helpers.append("template <class R%s> auto pick_%s(R (*f)(%s)) { return f; }%n"
                .formatted(
                        names.stream()
                                .filter(name -> !name.equals("computeType"))
                                .map(name -> ", class " + name)
                                .collect(Collectors.joining()),
                        symbol,
                        String.join(", ", names).replace("computeType", "cublasComputeType_t")));
        return "pick_" + symbol + "(&" + symbol + ")";
    }
}

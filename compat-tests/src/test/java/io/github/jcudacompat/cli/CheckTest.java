package io.github.jcudacompat.cli;

import static io.github.jcudacompat.cli.Checks.check;
import static io.github.jcudacompat.cli.Checks.column;
import static io.github.jcudacompat.cli.Checks.report;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertInstanceOf;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.google.gson.JsonObject;
import io.github.jcudacompat.generator.model.Function;
import io.github.jcudacompat.generator.model.Library;
import io.github.jcudacompat.kit.Finished;
import io.github.jcudacompat.kit.Legacy;
import io.github.jcudacompat.kit.Project;
import java.io.IOException;
import java.lang.reflect.Array;
import java.lang.reflect.Field;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import jcuda.compat.internal.library.Failure;
import jcuda.runtime.cudaError;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;

class CheckTest {
    private static final Path OLDER = Project.ROOT.resolve("compat-tests/target/older-releases");

    @TempDir
    Path folder;

    @Test
    void programThatNeedsOnlyTheSwapGetsInformation() throws IOException {
        Path classes = Archives.compiled(folder, "12.6.0", """
                class App {
                    void run(Pointer p, CUdeviceptr d) {
                        int status = cudaMalloc(p, 4);
                        if (status == cudaErrorInvalidValue || cudaGetDeviceCount(null) == cudaErrorStubLibrary) return;
                        if (JCudaDriver.cuCtxSynchronize() == 34 || p.hashCode() == 11) return;
                        cudaMalloc(d, d.getByteBuffer(0, 1).get());
                        cudaMemcpyAsync(p, p, 4, 1, null);
                        JCudaDriver.cuModuleLoad(new CUmodule(), "");
                        JCudaDriver.cuTexObjectDestroy(new CUtexObject());
                    }
                }""");

        Finished text = check(classes);
        JsonObject report = report(0, classes);

        assertTrue(text.out().contains("the swap is all that is needed"), text.out());
        assertTrue(text.out().contains("JCuda.cudaMalloc (2x): Device.allocate"), text.out());
        assertEquals(
                "[\"JCudaDriver.cuTexObjectDestroy\"]", report.get("needingGpu").toString());
        assertEquals(List.of("[\"JCuda.cudaMemcpyAsync\"]"), column(report, "differences", "members"));
    }

    @Test
    void missingAndUnsupportedMembersAreNamed() throws IOException {
        Path classes = Archives.compiled(folder, "0.9.2", """
                class App {
                    java.util.function.Consumer<textureReference> unbind = JCuda::cudaUnbindTexture;
                    int launch() { return cudaLaunch("kernel") + cudaDeviceReset(); }
                }""");
        Path file = classes.resolve("App.class");
        String bytes = Files.readString(file, StandardCharsets.ISO_8859_1);
        Files.writeString(file, bytes.replace("cudaDeviceReset", "cudaDeviceResit"), StandardCharsets.ISO_8859_1);

        JsonObject report = report(1, file);

        assertEquals(
                Stream.of("cudaDeviceResit()", "cudaLaunch(String)", "cudaUnbindTexture(textureReference)")
                        .map(member -> "jcuda.runtime.JCuda." + member)
                        .toList(),
                column(report, "missing", "member"));
        assertTrue(column(report, "missing", "reason").get(1).contains("no longer finds a kernel by its name"));
    }

    @Test
    void oldNumbersAreFollowedThroughVariablesFieldsAndMethods() throws IOException {
        String source = """
                class App {
                    int last;
                    int poll(cudaEvent_t e) { return cudaEventQuery(e); }
                    void run(cudaEvent_t e, int unrelated) {
                        int status = poll(e);
                        while (cudaErrorNotReady == status && unrelated != 11) status = poll(e);
                        last = cudaGetLastError();
                        Helper.judge(0L, cudaDeviceSynchronize());
                    }
                    boolean bad() { return last != cudaErrorInvalidValue; }
                }
                class Helper {
                    static int judge(long pad, int status) {
                        switch (status) { case cudaErrorNoDevice: return 1; case cudaErrorMemoryAllocation: return 2; }
                        return 0;
                    }
                }""";

        JsonObject old = report(1, Archives.compiled(folder, "0.9.2", source));

        assertEquals(
                List.of("cudaErrorNotReady", "cudaErrorInvalidValue", "cudaErrorNoDevice"),
                column(old, "renumbered", "constant"));
        assertEquals(List.of("600", "1", "100"), column(old, "renumbered", "newNumber"));
        assertEquals(List.of("App.run:6", "App.bad:10", "Helper.judge:14"), column(old, "renumbered", "place"));
        report(0, Archives.compiled(folder, "10.2.0", source));
    }

    @Test
    void everyRenumberedErrorIsKnown() throws Exception {
        Set<String> renumbered = new TreeSet<>();
        try (URLClassLoader old = new URLClassLoader(
                new URL[] {OLDER.resolve("jcuda-0.9.2.jar").toUri().toURL()}, null)) {
            for (Field constant : old.loadClass("jcuda.runtime.cudaError").getFields()) {
                if (constant.getInt(null)
                        != cudaError.class.getField(constant.getName()).getInt(null)) {
                    renumbered.add(constant.getName());
                }
            }
        }
        String cases =
                renumbered.stream().map(name -> "case " + name + ": return;").collect(Collectors.joining());

        Path classes = Archives.compiled(
                folder, "0.9.2", "class App { void f() { switch (cudaGetLastError()) {" + cases + "} f(); } }");

        assertEquals(48, renumbered.size());
        assertEquals(renumbered, new TreeSet<>(column(report(1, classes), "renumbered", "constant")));
    }

    @Test
    void nd4jHasACopyAndNeedsNothingElse() {
        Path nd4j = OLDER.resolve("nd4j-jcublas-common-0.4-rc3.7.jar");

        JsonObject report = report(1, nd4j);

        assertEquals(List.of(nd4j.toString()), column(report, "bundled", "holder"));
        assertTrue(column(report, "bundled", "remedy").get(0).contains("before it on the class path"));
        assertEquals(List.of(), column(report, "siblings", "library"));
        assertEquals(List.of(), column(report, "renumbered", "constant"));
    }

    @Test
    void ofAllFunctionsOnlyThoseThatNeverWorkAreReported() throws Exception {
        List<Method> functions = new ArrayList<>();
        Map<Method, Integer> refusing = new HashMap<>();
        for (Library library : Project.libraries()) {
            if (library.legacy() != null) {
                Class<?> entry = Class.forName(library.legacy().type().reflectionName());
                Stream.of(entry.getMethods())
                        .filter(method -> Modifier.isStatic(method.getModifiers()))
                        .forEach(functions::add);
                library.functions().stream()
                        .filter(each ->
                                each.body() instanceof Function.Unsupported || each.body() instanceof Function.Retired)
                        .forEach(each -> refusing.put(
                                Legacy.method(entry, each),
                                Project.descriptionOf(library).statusOf(Failure.NOT_SUPPORTED)));
            }
        }

        JsonObject report = report(1, Files.write(folder.resolve("All.class"), classThatCalls(functions)));

        List<String> names = column(report, "missing", "member").stream()
                .map(member -> member.replaceAll(".*\\.|\\(.*", ""))
                .toList();
        assertEquals(functions.size(), report.get("membersUsed").getAsInt());
        assertTrue(functions.size() > 1000 && names.contains("cudaBindTexture") && !names.contains("cuMemFree"));
        assertEquals(
                refusing.keySet().stream().map(Method::getName).sorted().toList(),
                names.stream().sorted().toList());
        List<String> reasons = column(report, "missing", "reason");
        for (Method function : refusing.keySet()) {
            assertBehavesAsSaid(function, refusing.get(function), reasons.get(names.indexOf(function.getName())));
        }
    }

    @Test
    void usersClassesUnderJcudasPackagesAreCheckedAsTheirs() throws IOException {
        for (String name : List.of("jcuda.driver.samples", "jcuda.jcufft.samples", "jcuda.runtime")) {
            Path classes = Archives.compiled(folder, "0.9.2", name, """
                    class App { boolean f() { return Helper.failed(cudaLaunch("")); } }
                    class Helper { static boolean failed(int status) { return status == cudaErrorNotReady; } }""");

            JsonObject report = report(1, classes);

            assertEquals(List.of("[\"" + name + ".App\"]"), column(report, "missing", "usedBy"));
            assertEquals(List.of(name + ".Helper.failed:2"), column(report, "renumbered", "place"));
            for (String list : List.of("bundled", "siblings", "otherLibraries")) {
                assertEquals("[]", report.get(list).toString(), list);
            }
        }
    }

    @Test
    void packageBelowOursThatIsNotAmongTheInputsIsAnotherLibrary() throws IOException {
        Path classes = Archives.compiled(
                folder, "12.6.0", "jcuda.driver.samples", "class App { Object f = new Helper(); } class Helper {}");

        JsonObject report = report(0, classes.resolve("jcuda/driver/samples/App.class"));

        assertEquals("[\"jcuda.driver.samples\"]", report.get("otherLibraries").toString());
    }

    @Test
    void everyClassOfUpstreamIsACopy() {
        JsonObject report = report(1, Project.ROOT.resolve("build-tools/test-kit/target/upstream/jcuda-12.6.0.jar"));

        assertEquals(List.of(report.get("classesRead").toString()), column(report, "bundled", "classes"));
    }

    private static void assertBehavesAsSaid(Method function, int notSupported, String reason)
            throws ReflectiveOperationException {
        Object[] zeros = Stream.of(function.getParameterTypes())
                .map(type -> Array.get(Array.newInstance(type, 1), 0))
                .toArray();
        if (reason.startsWith("It throws")) {
            Exception thrown = assertThrows(InvocationTargetException.class, () -> function.invoke(null, zeros));
            assertInstanceOf(UnsupportedOperationException.class, thrown.getCause());
        } else {
            assertTrue(reason.startsWith("It gives \"not supported\""), reason);
            assertEquals(notSupported, function.invoke(null, zeros));
        }
    }

    private static byte[] classThatCalls(List<Method> functions) {
        ClassWriter type = new ClassWriter(ClassWriter.COMPUTE_MAXS);
        type.visit(Opcodes.V17, 0, "All", null, "java/lang/Object", null);
        for (int i = 0; i < functions.size(); i++) {
            Method function = functions.get(i);
            String descriptor = Type.getMethodDescriptor(function);
            MethodVisitor caller = type.visitMethod(Opcodes.ACC_STATIC, "call" + i, descriptor, null, null);
            int slot = 0;
            for (Type parameter : Type.getArgumentTypes(function)) {
                caller.visitVarInsn(parameter.getOpcode(Opcodes.ILOAD), slot);
                slot += parameter.getSize();
            }
            String owner = Type.getInternalName(function.getDeclaringClass());
            caller.visitMethodInsn(Opcodes.INVOKESTATIC, owner, function.getName(), descriptor, false);
            caller.visitInsn(Type.getReturnType(function).getOpcode(Opcodes.IRETURN));
            caller.visitMaxs(0, 0);
        }
        return type.toByteArray();
    }
}

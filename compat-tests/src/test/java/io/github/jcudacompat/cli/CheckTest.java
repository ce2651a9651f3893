package io.github.jcudacompat.cli;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import io.github.jcudacompat.cli.internal.check.CheckCommand;
import io.github.jcudacompat.support.Finished;
import io.github.jcudacompat.support.Project;
import java.io.IOException;
import java.lang.reflect.Field;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import jcuda.runtime.cudaError;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import picocli.CommandLine;

class CheckTest {
    private static final Path OLDER = Project.ROOT.resolve("compat-tests/target/older-releases");
    private static final String POLLS =
            "class App { boolean busy(cudaStream_t s) { return cudaStreamQuery(s) == cudaErrorNotReady; } }";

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
                    }
                }""");

        Finished text = check(classes);
        JsonObject report = report(0, classes);

        assertTrue(text.out().contains("the swap is all that is needed"), text.out());
        assertTrue(text.out().contains("JCuda.cudaMalloc (2x): Device.allocate"), text.out());
        assertEquals("[\"JCudaDriver.cuModuleLoad\"]", report.get("needingGpu").toString());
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
    void nd4jHasACopyAndNeedsASibling() {
        Path nd4j = OLDER.resolve("nd4j-jcublas-common-0.4-rc3.7.jar");

        JsonObject report = report(1, nd4j);

        assertEquals(List.of(nd4j.toString()), column(report, "bundled", "holder"));
        assertTrue(column(report, "bundled", "remedy").get(0).contains("before it on the class path"));
        assertEquals(List.of("jcufft", "jcurand"), column(report, "siblings", "library"));
        assertEquals(List.of(), column(report, "renumbered", "constant"));
    }

    @Test
    void nestedArchivesAreReadAndOurOwnJarsAreNoCopies() throws IOException {
        byte[] polls =
                Files.readAllBytes(Archives.compiled(folder, "0.9.2", POLLS).resolve("App.class"));
        byte[] boot = Archives.zip(Map.of(
                "BOOT-INF/classes/App.class",
                polls,
                "BOOT-INF/lib/natives.jar",
                Archives.zip(Map.of("lib/libJCudaDriver-0.9.2-linux-x86_64.so", new byte[1]))));
        Path war = Files.write(folder.resolve("shop.war"), Archives.zip(Map.of("WEB-INF/lib/boot.jar", boot)));

        JsonObject report = report(1, war, Project.ROOT.resolve("core/target/classes"));

        assertEquals(List.of("cudaErrorNotReady"), column(report, "renumbered", "constant"));
        assertEquals(
                List.of(war + "!/WEB-INF/lib/boot.jar!/BOOT-INF/lib/natives.jar"), column(report, "bundled", "holder"));
    }

    @Test
    void unreadableInputIsNamed() throws IOException {
        byte[] polls =
                Files.readAllBytes(Archives.compiled(folder, "0.9.2", POLLS).resolve("App.class"));
        byte[] deep = Archives.zip(Map.of("App.class", polls));
        assertUnreadable("in.jar!/cut.jar", "damaged", Archives.zip(Map.of("cut.jar", Arrays.copyOf(deep, 100))));
        for (int level = 0; level < 4; level++) {
            deep = Archives.zip(Map.of("a.jar", deep));
        }

        assertUnreadable("in.jar!/a.jar!/a.jar!/a.jar!/a.jar", "nested more than 4 deep", deep);
        assertUnreadable("in.jar", "not a valid jar", "text".getBytes(StandardCharsets.UTF_8));
        assertUnreadable("in.jar", "limit of 2 GiB", Archives.claimingToBeHuge());
        assertUnreadable("in.jar!/Big.class", "limit of 16 MiB", Archives.zip(Map.of("Big.class", new byte[17 << 20])));
        assertUnreadable("in.jar!/A.class", "not a class file", Archives.zip(Map.of("A.class", new byte[9])));
        assertUnreadable(
                "in.jar!/A.class", "damaged", Archives.zip(Map.of("A.class", Arrays.copyOf(polls, polls.length - 60))));
        assertEquals(new Finished(2, "", "Cannot read absent.jar: there is no such file"), check("absent.jar"));
    }

    private void assertUnreadable(String place, String reason, byte[] content) throws IOException {
        Finished run = check(Files.write(folder.resolve("in.jar"), content));
        assertEquals(2, run.status(), run.out());
        assertTrue(run.err().contains(place) && run.err().contains(reason), run.err());
    }

    private static List<String> column(JsonObject report, String list, String key) {
        return report.getAsJsonArray(list).asList().stream()
                .map(row -> row.getAsJsonObject().get(key))
                .map((JsonElement cell) -> cell.isJsonArray() ? cell.toString() : cell.getAsString())
                .toList();
    }

    private static JsonObject report(int status, Object... paths) {
        Finished run =
                check(Stream.concat(Stream.of("--json"), Stream.of(paths)).toArray());
        assertEquals(status, run.status(), run.out() + run.err());
        return JsonParser.parseString(run.out()).getAsJsonObject();
    }

    private static Finished check(Object... arguments) {
        String[] words = Stream.of(arguments).map(String::valueOf).toArray(String[]::new);
        return Finished.here(() -> new CommandLine(new CheckCommand()).execute(words));
    }
}

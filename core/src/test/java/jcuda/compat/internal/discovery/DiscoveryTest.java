package jcuda.compat.internal.discovery;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.junit.jupiter.api.Assertions.fail;

import java.io.File;
import java.io.IOException;
import java.lang.invoke.MethodHandle;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import jcuda.compat.internal.library.Failure;
import jcuda.compat.internal.library.NativeLibrary;
import jcuda.compat.internal.library.NvrtcLibrary;
import jcuda.compat.internal.library.RuntimeLibrary;
import jcuda.compat.internal.link.SharedLibrary;
import jcuda.compat.internal.link.Signature;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Discovery on made-up machines. A library is a file, which loads unless it says "broken". */
class DiscoveryTest {
    private static final DriverLimits ANY_DRIVER = new Driver(99, false, () -> fail("The GPUs were asked for"));

    private static final NativeLibrary RUNTIME = RuntimeLibrary.INSTANCE;
    private static final NativeLibrary NVRTC = NvrtcLibrary.INSTANCE;
    private static final NativeLibrary BLAS = new Blas();

    /** A library from outside this module, which needs a second file from its folder. */
    private static final class Blas implements NativeLibrary {
        @Override
        public String title() {
            return "cuBLAS";
        }

        @Override
        public Map<Failure, Integer> statuses() {
            return Map.of(Failure.OTHER, 1);
        }

        @Override
        public List<FileName> files() {
            return named("cublas");
        }

        @Override
        public List<FileName> companionFiles() {
            return named("cublasLt");
        }

        @Override
        public Optional<Packages> packages() {
            return Optional.of(new Packages("libcublas", "cublas"));
        }

        private static List<FileName> named(String stem) {
            return Stream.of(13, 12, 11)
                    .map(cuda -> new FileName(cuda, "lib" + stem + ".so." + cuda, stem + "64_" + cuda + ".dll"))
                    .toList();
        }
    }

    private record Driver(int newestMajor, boolean supportsOldGpus, BooleanSupplier probe) implements DriverLimits {
        @Override
        public boolean mayHaveOldGpu() {
            return probe.getAsBoolean();
        }
    }

    @TempDir
    Path root;

    private final Map<String, String> environment = new HashMap<>();
    private final Map<String, Path> onLoaderPath = new HashMap<>();
    private final Map<String, Path> inProcess = new HashMap<>();
    private final List<String> open = new ArrayList<>();
    private boolean windows;
    private boolean arm;
    private String home;

    @Test
    void placesAreTriedInThePublishedOrder() throws IOException {
        List<String> order = List.of(
                "loaded/libcudart.so.12",
                "home/lib64/libcudart.so.12",
                "path/lib/libcudart.so.13",
                "conda/targets/x86_64-linux/lib/libcudart.so.12",
                "venv/lib/python3.12/site-packages/nvidia/cu13/lib/libcudart.so.13",
                "user/.local/lib/python3.9/site-packages/nvidia/cuda_runtime/lib/libcudart.so.12",
                "system/libcudart.so.12",
                "usr/local/cuda/lib64/libcudart.so.12",
                "usr/local/cuda-12.10/lib64/libcudart.so.12",
                "usr/local/cuda-12.9/lib64/libcudart.so.12",
                "opt/cuda/lib64/libcudart.so.11.0");
        install(order.toArray(String[]::new));
        Map.of("CUDA_HOME", "home", "CUDA_PATH", "path", "CONDA_PREFIX", "conda", "VIRTUAL_ENV", "venv", "HOME", "user")
                .forEach(this::variable);
        onLoaderPath.put("libcudart.so.12", root.resolve("system/libcudart.so.12"));
        inProcess.put("libcudart.so.12", root.resolve("loaded/libcudart.so.12"));

        for (String expected : order) {
            discovery().load(RUNTIME, ANY_DRIVER);
            assertEquals(List.of(expected), open);
            Files.delete(root.resolve(expected));
            open.clear();
            inProcess.clear();
        }
    }

    @Test
    void explicitChoiceWinsAndAWrongOneIsAnError() throws IOException {
        install(
                "chosen/lib64/libcudart.so.12",
                "usr/local/cuda/lib64/libcudart.so.13",
                "usr/local/cuda/lib64/libcublas.so.12");
        home = root.resolve("chosen").toString();

        assertThrows(UnsatisfiedLinkError.class, () -> discovery().load(BLAS, ANY_DRIVER));

        assertEquals(List.of("chosen/lib64/libcudart.so.12"), open);
    }

    @Test
    void cublasComesFromTheRuntimesInstallationAfterItsCompanion() throws IOException {
        String wheels = "venv/lib/python3.11/site-packages/nvidia/";
        List<String> set = List.of(
                wheels + "cuda_runtime/lib/libcudart.so.12",
                wheels + "cublas/lib/libcublasLt.so.12",
                wheels + "cublas/lib/libcublas.so.12");
        install(set.toArray(String[]::new));
        install("home/lib/libcublas.so.12", "home/lib/libcublas.so.13");
        variable("VIRTUAL_ENV", "venv");
        variable("CUDA_HOME", "home");

        assertEquals(12, discovery().load(BLAS, ANY_DRIVER).major());

        assertEquals(set, open);
    }

    @Test
    void cublasOfAnotherMajorIsNeverMixedIn() throws IOException {
        install("home/lib/libcudart.so.13", "usr/local/cuda/lib64/libcublas.so.12");
        variable("CUDA_HOME", "home");

        String message = assertThrows(
                        UnsatisfiedLinkError.class, () -> discovery().load(BLAS, ANY_DRIVER))
                .getMessage();

        String firstLine = message.lines().findFirst().orElseThrow();
        assertTrue(
                firstLine.matches("Cannot load cuBLAS \\(libcublas.so.13, .*CUDA_HOME.*install.*jcuda.home."), message);
        assertTrue(
                message.contains(
                        "\n  the system loader: not found\n  " + root.resolve("usr/local/cuda") + ": not found"),
                message);
    }

    @Test
    void cublasLoadsWithoutARuntime() throws IOException {
        install("usr/local/cuda/lib64/libcublas.so.12");

        assertEquals(12, discovery().load(BLAS, ANY_DRIVER).major());
    }

    @ParameterizedTest
    @CsvSource({"13, 13", "12, 12", "10, 13"})
    void toolkitTooNewForTheDriverIsTheLastResort(int driverMajor, int expected) throws IOException {
        install("usr/local/cuda/lib64/libcudart.so.13", "usr/local/cuda-12.6/lib64/libcudart.so.12");

        DriverLimits driver = new Driver(driverMajor, true, () -> false);

        assertEquals(expected, discovery().load(RUNTIME, driver).major());
    }

    @ParameterizedTest
    @CsvSource({"true, usr/local/cuda-12.6/lib64/, 12", "false, usr/local/cuda/lib64/, 13"})
    void cuda13GivesWayForAGpuThatItHasDropped(boolean oldGpu, String folder, int major) throws IOException {
        for (String library : List.of("libcudart.so.", "libcublas.so.")) {
            install("usr/local/cuda/lib64/" + library + 13, "usr/local/cuda-12.6/lib64/" + library + 12);
        }
        Discovery discovery = discovery();

        discovery.load(BLAS, new Driver(13, true, () -> oldGpu));

        assertEquals(List.of(folder + "libcudart.so." + major, folder + "libcublas.so." + major), open);
        assertEquals(oldGpu, discovery.originOf(RUNTIME).orElseThrow().reason().contains("passing over CUDA 13"));
    }

    @ParameterizedTest
    @CsvSource({
        "true,  home/lib/libcudart.so.13, opt/cuda/lib64/libcudart.so.13, 13",
        "true,  home/lib/libcudart.so.12, opt/cuda/lib64/libcudart.so.13, 12",
        "true,  home/lib/libcudart.so.12, opt/cuda/lib64/libcudart.so.11.0, 12",
        "false, home/lib/libcudart.so.13, opt/cuda/lib64/libcudart.so.12, 13",
    })
    void gpusAreNotProbedWhereTheAnswerCannotMatter(boolean supportsOldGpus, String first, String second, int major)
            throws IOException {
        install(first, second);
        variable("CUDA_HOME", "home");
        DriverLimits driver = new Driver(13, supportsOldGpus, ANY_DRIVER::mayHaveOldGpu);

        assertEquals(major, discovery().load(RUNTIME, driver).major());
    }

    @ParameterizedTest
    @CsvSource({
        "twelve,             twelve/libcudart.so.12",
        "twelve:thirteen,    twelve/libcudart.so.12",
        "thirteen:twelve,    thirteen/libcudart.so.13",
        "none;twelve,        twelve/libcudart.so.12",
        "both:twelve,        both/libcudart.so.13",
        "stubs:twelve,       twelve/libcudart.so.12",
        "none,               cache/libcudart.so.13",
    })
    void versionsAreRankedInTheLoadersOrder(String libraryPath, String expected) throws IOException {
        install("cache/libcudart.so.13", "twelve/libcudart.so.12", "thirteen/libcudart.so.13");
        install("both/libcudart.so.12", "both/libcudart.so.13", "stubs/libcudart.so.12", "stubs/libcudart.so.13");
        environment.put(
                "LD_LIBRARY_PATH",
                Pattern.compile("\\w+").matcher(libraryPath).replaceAll(name -> root + "/" + name.group()));
        for (String file : List.of("libcudart.so.12", "libcudart.so.13")) {
            Stream.of((libraryPath + ":cache").split("[:;]"))
                    .map(folder -> root.resolve(folder).resolve(file))
                    .filter(Files::exists)
                    .findFirst()
                    .ifPresent(first -> onLoaderPath.put(file, first));
        }

        discovery().load(RUNTIME, ANY_DRIVER);

        assertEquals(List.of(expected), open);
    }

    @Test
    void windowsRanksVersionsByThePath() throws IOException {
        windows = true;
        install("a/cudart64_12.dll", "b/cudart64_13.dll");
        onLoaderPath.put("cudart64_12.dll", root.resolve("a/cudart64_12.dll"));
        onLoaderPath.put("cudart64_13.dll", root.resolve("b/cudart64_13.dll"));
        environment.put("PATH", root.resolve("a") + ";" + root.resolve("b"));

        assertEquals(12, discovery().load(RUNTIME, ANY_DRIVER).major());
    }

    @Test
    void unusableHomeIsTheUsualErrorAndLeavesTheDriverAlone() throws IOException {
        install("usr/lib64/libcuda.so.1", "cache/libcudart.so.12", "file");
        onLoaderPath.put("libcudart.so.12", root.resolve("cache/libcudart.so.12"));

        Map.of("a\0\nb", "a??b, which has a character", root.resolve("file").toString(), "file, which is not a folder")
                .forEach((value, problem) -> {
                    home = value;
                    open.clear();
                    discovery().loadDriver();
                    String message = assertThrows(
                                    UnsatisfiedLinkError.class,
                                    () -> discovery().load(RUNTIME, ANY_DRIVER))
                            .getMessage();

                    assertEquals(List.of("usr/lib64/libcuda.so.1"), open);
                    assertTrue(message.lines().findFirst().orElseThrow().contains(problem), message);
                });
    }

    @Test
    void invalidPathsInTheEnvironmentArePassedOver() throws IOException {
        install("opt/cuda/lib64/libcudart.so.12");
        Stream.of("CUDA_HOME CUDA_PATH CONDA_PREFIX VIRTUAL_ENV PYTHONPATH PATH HOME LD_LIBRARY_PATH".split(" "))
                .forEach(name -> environment.put(name, "a\0b"));

        assertEquals(12, discovery().load(RUNTIME, ANY_DRIVER).major());
    }

    @Test
    void stubsAndBrokenFilesArePassedOverAndReported() throws IOException {
        install("kit/stubs/libcublas.so.13", "home/lib/libcublasLt.so.13");
        Files.writeString(root.resolve("home/lib/libcublas.so.13"), "broken");
        Files.createDirectories(root.resolve("opt/cuda/lib64"));
        Files.createSymbolicLink(
                root.resolve("opt/cuda/lib64/libcublas.so.13"), root.resolve("kit/stubs/libcublas.so.13"));
        variable("CUDA_HOME", "home");
        variable("CUDA_PATH", "kit/stubs");
        onLoaderPath.put("libcublas.so.13", root.resolve("kit/stubs/libcublas.so.13"));

        String message = assertThrows(
                        UnsatisfiedLinkError.class, () -> discovery().load(BLAS, ANY_DRIVER))
                .getMessage();

        assertEquals(List.of(), open);
        for (String reason :
                List.of("is there but does not load (bad ELF header)", "holds stubs", "it finds the stub")) {
            assertTrue(message.contains(reason), message);
        }
    }

    @Test
    void armToolkitAndDriverAreFound() throws IOException {
        arm = true;
        List<String> files = List.of(
                "usr/lib/aarch64-linux-gnu/nvidia/libcuda.so.1",
                "usr/local/cuda/targets/sbsa-linux/lib/libcudart.so.13");
        install(files.toArray(String[]::new));

        discovery().loadDriver();
        discovery().load(RUNTIME, ANY_DRIVER);

        assertEquals(files, open);
    }

    @ParameterizedTest
    @CsvSource({
        "programs/NVIDIA GPU Computing Toolkit/CUDA/v13.0/bin/x64, cudart64_13.dll, 13",
        "programs/NVIDIA GPU Computing Toolkit/CUDA/v11.8/bin, cudart64_110.dll, 11",
        "conda/Library/bin, cudart64_12.dll, 12",
        "conda/Lib/site-packages/nvidia/cu13/bin/x86_64, cudart64_13.dll, 13",
    })
    void windowsLayoutsAreFound(String folder, String runtime, int major) throws IOException {
        windows = true;
        List<String> files = Stream.of(runtime, "cublasLt64_" + major + ".dll", "cublas64_" + major + ".dll")
                .map(name -> folder + "/" + name)
                .toList();
        install(files.toArray(String[]::new));
        variable("ProgramFiles", "programs");
        variable("CONDA_PREFIX", "conda");

        discovery().load(BLAS, ANY_DRIVER);

        assertEquals(files, open);
    }

    @ParameterizedTest
    @CsvSource({
        "false, lib64,          libnvrtc-builtins.so.11.8, libnvrtc.so.11.2,  11",
        "false, cuda_nvrtc/lib, libnvrtc-builtins.so.12.6, libnvrtc.so.12,    12",
        "true,  bin,            nvrtc-builtins64_118.dll,  nvrtc64_112_0.dll, 11",
        "true,  bin/x64,        nvrtc-builtins64_130.dll,  nvrtc64_130_0.dll, 13",
    })
    void nvrtcIsLoadedAfterItsBuiltinsOfAnyMinorVersion(
            boolean onWindows, String folder, String builtins, String nvrtc, int major) throws IOException {
        windows = onWindows;
        List<String> files = List.of("kit/" + folder + "/" + builtins, "kit/" + folder + "/" + nvrtc);
        install(files.toArray(String[]::new));
        variable("CUDA_HOME", "kit");

        assertEquals(major, discovery().load(NVRTC, ANY_DRIVER).major());

        assertEquals(files, open);
    }

    @Test
    void missingDriverIsNamedInTheFirstLine() {
        String message = assertThrows(
                        UnsatisfiedLinkError.class, () -> discovery().loadDriver())
                .getMessage();

        assertTrue(message.startsWith("The NVIDIA driver (libcuda.so.1) is missing: install it"), message);
    }

    private void install(String... files) throws IOException {
        for (String file : files) {
            Files.createDirectories(root.resolve(file).getParent());
            Files.createFile(root.resolve(file));
        }
    }

    private void variable(String name, String folder) {
        environment.put(name, root.resolve(folder).toString());
    }

    private Discovery discovery() {
        return new Discovery(
                new Machine(windows, arm, home, environment, root, name -> Optional.ofNullable(inProcess.get(name))),
                this::load);
    }

    private SharedLibrary load(String nameOrPath) {
        Path file = onLoaderPath.getOrDefault(nameOrPath, root.resolve(nameOrPath));
        if (!Files.exists(file) || file.toFile().length() > 0) {
            throw new UnsatisfiedLinkError("bad ELF header");
        }
        String name = root.relativize(file).toString().replace(File.separatorChar, '/');
        open.add(name);
        inProcess.put(nameOrPath, file);
        return new SharedLibrary() {
            @Override
            public MethodHandle link(String symbol, Signature signature) {
                return null;
            }

            @Override
            public void close() {
                open.remove(name);
                inProcess.remove(nameOrPath);
            }
        };
    }
}

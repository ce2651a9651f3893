package jcuda.compat.internal.discovery;

import java.lang.invoke.MethodHandle;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import jcuda.compat.internal.link.Linkers;
import jcuda.compat.internal.link.SharedLibrary;
import jcuda.compat.internal.link.Signature;
import org.jspecify.annotations.Nullable;

/** Loads NVIDIA's libraries. The first toolkit library to load fixes the CUDA version of all the others. */
public final class Discovery {
    /** The CUDA versions that are accepted, best first. */
    static final List<Integer> MAJORS = List.of(13, 12, 11);

    private static @Nullable Discovery current;

    /** Loads a library by path or by name. */
    @FunctionalInterface
    interface Opener {
        SharedLibrary open(String nameOrPath);
    }

    /** A toolkit library, and the CUDA version that it belongs to. */
    public record Found(SharedLibrary library, int major) {}

    /**
     * Where a loaded library came from.
     *
     * @param file its path, or only its name if the system does not tell
     * @param reason why that one was chosen
     */
    public record Origin(String file, String reason) {}

    private record Choice(Place place, int major) {}

    private record Loaded(Choice choice, SharedLibrary library) {}

    private final Machine machine;
    private final Opener opener;
    private final Map<Component, Found> found = new EnumMap<>(Component.class);
    private final Map<Component, Supplier<Origin>> origins = new EnumMap<>(Component.class);
    private @Nullable Choice choice;
    private volatile @Nullable Supplier<Origin> driverOrigin;

    Discovery(Machine machine, Opener opener) {
        this.machine = machine;
        this.opener = opener;
    }

    public static synchronized Discovery forThisProcess() {
        if (current == null) {
            current = new Discovery(Machine.current(), Linkers.linker()::open);
        }
        return current;
    }

    /** Searches without opening anything, which loads the classes that a real search needs. */
    public static void rehearse(DriverLimits limits) {
        Discovery trial = new Discovery(Machine.current(), file -> new SharedLibrary() {
            @Override
            public @Nullable MethodHandle link(String symbol, Signature signature) {
                return null;
            }

            @Override
            public void close() {}
        });
        trial.loadDriver();
        trial.load(Component.RUNTIME, limits);
    }

    /** Whether the user has named the installation to use. */
    public boolean isExplicit() {
        return machine.home() != null;
    }

    /**
     * Loads the driver's library.
     *
     * @throws UnsatisfiedLinkError if it is missing
     */
    public SharedLibrary loadDriver() {
        Attempts attempts = new Attempts(machine, opener);
        return searchDriver(machine.driverFile(), attempts)
                .orElseThrow(() -> attempts.failure("The NVIDIA driver (" + machine.driverFile()
                        + ") is missing: install it, and in a container pass the GPU through."));
    }

    /** Loads the PTX compiler that comes with the driver, if it can be found. */
    public Optional<SharedLibrary> loadDriversCompiler() {
        String file = machine.windows() ? "nvptxJitCompiler64.dll" : "libnvidia-ptxjitcompiler.so.1";
        return searchDriver(file, new Attempts(machine, opener));
    }

    /** Loads NVML, the management library that comes with the driver, if it can be found. */
    public Optional<SharedLibrary> loadNvml() {
        return searchDriver(machine.windows() ? "nvml.dll" : "libnvidia-ml.so.1", new Attempts(machine, opener));
    }

    /**
     * Loads a library of the toolkit. A version that is beyond the limits is the last resort.
     *
     * @throws UnsatisfiedLinkError if it is missing
     */
    public synchronized Found load(Component component, DriverLimits limits) {
        // The runtime goes first, so that the choice does not depend on which class a program touches first.
        if (component != Component.RUNTIME && choice == null) {
            search(Component.RUNTIME, limits, new Attempts(machine, opener));
        }
        Attempts attempts = new Attempts(machine, opener);
        return Optional.ofNullable(found.get(component))
                .or(() -> search(component, limits, attempts))
                .orElseThrow(() -> attempts.failure(whatIsMissing(component)));
    }

    /** Where the driver came from, if it has been loaded. */
    public Optional<Origin> originOfDriver() {
        return Optional.ofNullable(driverOrigin).map(Supplier::get);
    }

    public synchronized Optional<Origin> originOf(Component component) {
        return Optional.ofNullable(origins.get(component)).map(Supplier::get);
    }

    /** Finding the path reads the process's memory map, so it waits until someone asks. */
    private Supplier<Origin> origin(String fileName, Place place, String remark) {
        return () -> new Origin(
                machine.loaded().find(fileName).map(Path::toString).orElse(fileName),
                "the first found, through " + place.name() + remark);
    }

    private Optional<SharedLibrary> searchDriver(String fileName, Attempts attempts) {
        for (Place place : new SearchOrder(machine).forDriver()) {
            Optional<SharedLibrary> library = attempts.load(place, fileName, Optional.empty());
            if (library.isPresent()) {
                if (fileName.equals(machine.driverFile())) {
                    driverOrigin = origin(fileName, place, "");
                }
                return library;
            }
        }
        return Optional.empty();
    }

    private Optional<Found> search(Component component, DriverLimits limits, Attempts attempts) {
        int driverMajor = limits.newestMajor();
        List<Choice> candidates = candidates(component, driverMajor);
        Loaded first = loadFirst(component, candidates, attempts);
        if (first == null) {
            return Optional.empty();
        }
        int major = first.choice().major();
        if (choice != null) {
            return Optional.of(keep(component, first, ", that matches the CUDA " + major + " already chosen"));
        }
        if (major > driverMajor) {
            return Optional.of(keep(component, first, ", although it is too new for the driver"));
        }
        // CUDA 12 has dropped GPUs too, but so has every driver that can run it.
        if (major >= 13 && limits.supportsOldGpus()) {
            List<Choice> before13 =
                    candidates.stream().filter(each -> each.major() < 13).toList();
            Loaded older = loadFirst(component, before13, attempts);
            if (older != null && limits.mayHaveOldGpu()) {
                first.library().close();
                return Optional.of(keep(component, older, ", passing over CUDA 13, which may not support the GPU"));
            } else if (older != null) {
                older.library().close();
            }
        }
        return Optional.of(keep(component, first, ""));
    }

    private @Nullable Loaded loadFirst(Component component, List<Choice> candidates, Attempts attempts) {
        for (Choice candidate : candidates) {
            int major = candidate.major();
            Optional<SharedLibrary> library = attempts.load(
                    candidate.place(), component.fileName(machine, major), component.companionGlob(machine, major));
            if (library.isPresent()) {
                return new Loaded(candidate, library.get());
            }
        }
        return null;
    }

    private Found keep(Component component, Loaded loaded, String remark) {
        Choice source = loaded.choice();
        Found kept = new Found(loaded.library(), source.major());
        origins.put(component, origin(component.fileName(machine, source.major()), source.place(), remark));
        choice = choice == null ? source : choice;
        found.put(component, kept);
        return kept;
    }

    private List<Choice> candidates(Component component, int driverMajor) {
        List<Place> places = new SearchOrder(machine).forToolkit();
        Choice made = choice;
        if (made != null) {
            return Stream.concat(Stream.of(made.place()), places.stream())
                    .distinct()
                    .map(place -> new Choice(place, made.major()))
                    .toList();
        }
        return places.stream()
                .flatMap(place -> MAJORS.stream()
                        .sorted(Comparator.comparing(major -> place.rankOf(component.fileName(machine, major))))
                        .map(major -> new Choice(place, major)))
                .sorted(Comparator.comparing(candidate -> candidate.major() > driverMajor))
                .toList();
    }

    private String whatIsMissing(Component component) {
        Choice made = choice;
        String files = (made == null ? MAJORS : List.of(made.major()))
                .stream().map(major -> component.fileName(machine, major)).collect(Collectors.joining(" or "));
        String reason = made == null
                ? ""
                : ", to match the CUDA " + made.major() + " from "
                        + made.place().name();
        String home = machine.home();
        String remedy = home != null
                ? "jcuda.home is " + Machine.printable(home) + ", which " + whatIsWrongWith(home)
                : "install the CUDA toolkit (or the conda-forge package " + component.condaPackage()
                        + "), or name an installation that has it with -Djcuda.home.";
        return "Cannot load " + component.title() + " (" + files + reason + "): " + remedy;
    }

    private static String whatIsWrongWith(String home) {
        Path folder = Machine.path(home).orElse(null);
        if (folder == null) {
            return "has a character that this system, or the JVM's locale, does not allow in a path; correct the"
                    + " setting.";
        }
        return Files.isDirectory(folder)
                ? "does not have it; install it there, or correct the setting."
                : "is not a folder; correct the setting.";
    }
}

package jcuda.compat.internal.discovery;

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

    /**
     * Loads a library of the toolkit.
     *
     * @param driverMajor the newest CUDA that the driver can run; a newer toolkit is the last resort
     * @throws UnsatisfiedLinkError if it is missing
     */
    public synchronized Found load(Component component, int driverMajor) {
        // The runtime goes first, so that the choice does not depend on which class a program touches first.
        if (component != Component.RUNTIME && choice == null) {
            search(Component.RUNTIME, driverMajor, new Attempts(machine, opener));
        }
        Attempts attempts = new Attempts(machine, opener);
        return Optional.ofNullable(found.get(component))
                .or(() -> search(component, driverMajor, attempts))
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

    private Optional<Found> search(Component component, int driverMajor, Attempts attempts) {
        for (Choice candidate : candidates(driverMajor)) {
            int major = candidate.major();
            Optional<SharedLibrary> library = attempts.load(
                    candidate.place(), component.fileName(machine, major), component.companionGlob(machine, major));
            if (library.isPresent()) {
                String remark = choice != null
                        ? ", that matches the CUDA " + major + " already chosen"
                        : major > driverMajor ? ", although it is too new for the driver" : "";
                origins.put(component, origin(component.fileName(machine, major), candidate.place(), remark));
                choice = choice == null ? candidate : choice;
                found.put(component, new Found(library.get(), major));
                return Optional.of(found.get(component));
            }
        }
        return Optional.empty();
    }

    private List<Choice> candidates(int driverMajor) {
        List<Place> places = new SearchOrder(machine).forToolkit();
        Choice made = choice;
        if (made != null) {
            return Stream.concat(Stream.of(made.place()), places.stream())
                    .distinct()
                    .map(place -> new Choice(place, made.major()))
                    .toList();
        }
        return places.stream()
                .flatMap(place -> MAJORS.stream().map(major -> new Choice(place, major)))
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
        String remedy = isExplicit()
                ? "jcuda.home is " + machine.home()
                        + ", which does not have it; install it there, or correct the setting."
                : "install the CUDA toolkit (or the conda-forge package " + component.condaPackage()
                        + "), or name an installation that has it with -Djcuda.home.";
        return "Cannot load " + component.title() + " (" + files + reason + "): " + remedy;
    }
}

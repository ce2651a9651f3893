package jcuda.compat.internal.discovery;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import jcuda.compat.internal.link.SharedLibrary;

/** One search for one library, with a record of each place that failed it. */
final class Attempts {
    private final Machine machine;
    private final Discovery.Opener opener;
    private final Map<String, Set<String>> problemsByPlace = new LinkedHashMap<>();
    private final List<String> missingDependencies = new ArrayList<>();

    Attempts(Machine machine, Discovery.Opener opener) {
        this.machine = machine;
        this.opener = opener;
    }

    /** Loads the library from the place, after those of its companions that lie beside it. */
    Optional<SharedLibrary> load(Place place, String fileName, List<String> companionGlobs) {
        Set<String> problems = problemsByPlace.computeIfAbsent(place.name(), name -> new LinkedHashSet<>());
        // The loader stops at the first file of the right name. If that is a stub, the real one may be further on.
        Optional<SharedLibrary> byName = place.isSystemLoader() ? loadByName(fileName, problems) : Optional.empty();
        if (byName.isPresent()) {
            return byName;
        }
        for (Path folder : place.folders()) {
            Path file = folder.resolve(fileName);
            if (isStub(file)) {
                problems.add(folder + " holds stubs, which are only for linking");
            } else if (Files.exists(file)) {
                List<SharedLibrary> companions = companionGlobs.stream()
                        .flatMap(glob ->
                                SearchOrder.children(folder, glob).stream().limit(1))
                        .flatMap(path -> open(path, problems).stream())
                        .toList();
                Optional<SharedLibrary> library = open(file, problems);
                if (library.isPresent()) {
                    return library;
                }
                companions.forEach(SharedLibrary::close);
            }
        }
        return Optional.empty();
    }

    /** Notes a library that the wanted one may need, and that was not found. */
    void lacking(String dependency) {
        missingDependencies.add(dependency);
    }

    /** The error for a search that has failed. Its first line says what is missing and what to do. */
    UnsatisfiedLinkError failure(String firstLine) {
        StringBuilder message = new StringBuilder(firstLine);
        if (!missingDependencies.isEmpty()) {
            message.append(" It may also need ")
                    .append(String.join(" and ", missingDependencies))
                    .append(", which cannot be loaded either.");
        }
        message.append("\nPlaces tried:");
        problemsByPlace.forEach((place, problems) -> message.append("\n  ")
                .append(place)
                .append(": ")
                .append(problems.isEmpty() ? "not found" : String.join("; ", problems)));
        return new UnsatisfiedLinkError(message.toString());
    }

    private Optional<SharedLibrary> open(Path file, Set<String> problems) {
        try {
            return Optional.of(opener.open(file.toString()));
        } catch (UnsatisfiedLinkError e) {
            String reason = String.valueOf(e.getMessage()).lines().limit(2).collect(Collectors.joining(" "));
            problems.add(file + " is there but does not load (" + reason + ")");
            return Optional.empty();
        }
    }

    private Optional<SharedLibrary> loadByName(String fileName, Set<String> problems) {
        SharedLibrary library;
        try {
            library = opener.open(fileName);
        } catch (UnsatisfiedLinkError notFound) {
            return Optional.empty();
        }
        Optional<Path> stub = machine.loaded().find(fileName).filter(Attempts::isStub);
        if (stub.isPresent()) {
            library.close();
            problems.add("it finds the stub " + stub.get());
            return Optional.empty();
        }
        return Optional.of(library);
    }

    static boolean isStub(Path file) {
        try {
            return liesInStubs(file) || liesInStubs(file.toRealPath());
        } catch (IOException absent) {
            return false;
        }
    }

    private static boolean liesInStubs(Path file) {
        Path folder = file.getParent();
        return folder != null && folder.endsWith("stubs");
    }
}

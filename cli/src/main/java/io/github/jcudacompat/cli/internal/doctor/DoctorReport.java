package io.github.jcudacompat.cli.internal.doctor;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What {@code doctor} found. The names of the components are those of the JSON form.
 *
 * @param settings the properties and variables that steer the search, where they are set
 * @param copies the class-path entries that have JCuda's classes, with the one that wins first
 * @param computation the outcome of a small real one, as the only element, if it could be tried
 */
record DoctorReport(
        Map<String, String> system,
        Map<String, String> settings,
        List<Library> libraries,
        List<Device> devices,
        List<String> copies,
        List<String> computation,
        List<Problem> problems) {
    /** One that is missing has no path, and its reason says what to do. */
    record Library(
            String name, @Nullable String path, @Nullable String version, String reason, List<String> placesTried) {}

    record Device(
            int ordinal,
            String name,
            String computeCapability,
            long memoryBytes,
            String computeMode,
            boolean managedMemory,
            boolean concurrentManagedAccess) {}

    record Problem(String problem, String remedy) {}

    /** A report to fill in. */
    static DoctorReport empty() {
        return new DoctorReport(
                new LinkedHashMap<>(),
                new LinkedHashMap<>(),
                new ArrayList<>(),
                new ArrayList<>(),
                new ArrayList<>(),
                new ArrayList<>(),
                new ArrayList<>());
    }

    void addProblem(String problem, String remedy) {
        problems.add(new Problem(problem, remedy));
    }
}

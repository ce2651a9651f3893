package jcuda.compat.internal.library;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.ServiceLoader;

/**
 * All libraries that have a description on the class path. Calls into a library do not depend on this list, so they
 * also work in a merged jar that has lost a service's entry.
 */
public final class NativeLibraries {
    private static final List<NativeLibrary> ALL = find();

    private NativeLibraries() {}

    /** The driver and the runtime come first, and the compilers last. */
    public static List<NativeLibrary> all() {
        return ALL;
    }

    /** The one that has an entry class in this package. */
    public static Optional<NativeLibrary> ofPackage(String name) {
        for (NativeLibrary library : ALL) {
            for (String entryClass : library.entryClasses()) {
                if (entryClass.startsWith(name + ".") && entryClass.lastIndexOf('.') == name.length()) {
                    return Optional.of(library);
                }
            }
        }
        return Optional.empty();
    }

    private static List<NativeLibrary> find() {
        List<NativeLibrary> all = new ArrayList<>(List.of(DriverLibrary.INSTANCE, RuntimeLibrary.INSTANCE));
        for (NativeLibrary library : ServiceLoader.load(NativeLibrary.class, NativeLibrary.class.getClassLoader())) {
            all.add(library);
        }
        all.addAll(List.of(NvrtcLibrary.INSTANCE, JitLinkLibrary.INSTANCE, PtxCompilerLibrary.INSTANCE));
        return List.copyOf(all);
    }
}

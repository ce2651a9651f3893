package io.github.jcudacompat.cli.internal;

import java.util.List;
import java.util.function.Function;
import jcuda.compat.internal.library.NativeLibraries;
import jcuda.compat.internal.library.NativeLibrary.Replaced;

/** The artifacts of JCuda that the jars on this class path replace. */
public final class Replacements {
    public static final List<Replaced> ALL = NativeLibraries.all().stream()
            .flatMap(library -> library.replaced().stream())
            .toList();

    private Replacements() {}

    /** One fact about each, as in "a, b and c". */
    public static String listed(Function<Replaced, String> fact) {
        return inWords(ALL.stream().map(fact).toList());
    }

    public static String inWords(List<String> items) {
        int last = items.size() - 1;
        return (last > 0 ? String.join(", ", items.subList(0, last)) + " and " : "") + items.get(last);
    }
}

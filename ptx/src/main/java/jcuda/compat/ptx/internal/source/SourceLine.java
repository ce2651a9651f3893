package jcuda.compat.ptx.internal.source;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A line of the program that the PTX was compiled from.
 *
 * @param files the names of the user's files by number, which PTX lists only at its end
 * @param inlinedAt the call that the compiler replaced with this line
 */
public record SourceLine(
        Map<Integer, String> files,
        int file,
        int line,
        @Nullable SourceLine inlinedAt) {
    /** A report that points into CUDA's own headers helps nobody. */
    private static final Pattern OF_CUDA = Pattern.compile(
            "(?i)builtin_header|(cuda[^/\\\\]*|cuda[/\\\\]v[\\d.]+|targets/[^/]+)[/\\\\]include[/\\\\]");

    public static boolean isOfCuda(String file) {
        return OF_CUDA.matcher(file).find();
    }

    boolean isOfTheUser() {
        for (SourceLine each = this; each != null; each = each.inlinedAt) {
            if (each.line > 0 && files.containsKey(each.file)) {
                return true;
            }
        }
        return false;
    }

    /** The user's lines from the innermost to the kernel's own, such as {@code sum.cuh:7}. */
    List<String> ofTheUser() {
        List<String> lines = new ArrayList<>();
        for (SourceLine each = this; each != null; each = each.inlinedAt) {
            String name = files.get(each.file);
            if (name != null && each.line > 0) {
                lines.add(name + ":" + each.line);
            }
        }
        return lines;
    }
}

package jcuda.compat.ptx.internal.source;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** Where an instruction stands. */
public record Location(int ptxLine, @Nullable SourceLine source) {
    public boolean isInUsersSource() {
        return source != null && source.isOfTheUser();
    }

    @Override
    public String toString() {
        List<String> lines = source == null ? List.of() : source.ofTheUser();
        if (lines.isEmpty()) {
            return "PTX line " + ptxLine;
        }
        return lines.get(0) + (lines.size() == 1 ? "" : " (inlined at " + lines.get(lines.size() - 1) + ")");
    }
}

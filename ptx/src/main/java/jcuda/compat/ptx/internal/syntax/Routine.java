package jcuda.compat.ptx.internal.syntax;

import java.util.List;
import java.util.Objects;
import jcuda.compat.ptx.internal.source.PtxException;
import org.jspecify.annotations.Nullable;

/** A kernel or a device function. All its declarations in one unit give the same object. */
public final class Routine implements Symbol {
    /**
     * What a declaration says.
     *
     * @param maxThreads the limit of a block's size, or 0
     * @param requiredBlock the three numbers that a block must have, or none
     */
    public record Header(
            boolean isKernel,
            Linkage linkage,
            List<Variable> results,
            List<Variable> parameters,
            long maxThreads,
            List<Integer> requiredBlock,
            int line) {}

    private final String name;
    private Header header;
    private @Nullable List<Line> body;

    Routine(String name, Header header) {
        this.name = name;
        this.header = header;
    }

    @Override
    public String name() {
        return name;
    }

    @Override
    public Linkage linkage() {
        return header.linkage();
    }

    public Header header() {
        return header;
    }

    public boolean isDefined() {
        return body != null;
    }

    public List<Line> body() {
        return Objects.requireNonNull(body);
    }

    void define(Header definition, List<Line> lines) {
        if (body != null) {
            throw PtxException.at(definition.line(), "the function " + name + " is defined twice");
        }
        header = definition;
        body = lines;
    }
}

package jcuda.compat.ptx.internal.grid;

import java.util.ArrayList;
import java.util.List;
import jcuda.compat.ptx.internal.flow.Flow;
import jcuda.compat.ptx.internal.ir.Code;

/** One function of a {@link Program}. It is compiled for each kernel, since each has its own shared memory. */
public final class Subprogram {
    private final Program program;
    private final Code code;
    private final Flow flow;
    private final int firstSite;
    private final List<Entry> entries = new ArrayList<>();

    Subprogram(Program program, Code code, Flow flow, int firstSite) {
        this.program = program;
        this.code = code;
        this.flow = flow;
        this.firstSite = firstSite;
        flow.entries().forEach(block -> entries.add(new Entry(this, block)));
    }

    public Program program() {
        return program;
    }

    public Code code() {
        return code;
    }

    public Flow flow() {
        return flow;
    }

    public List<Entry> entries() {
        return entries;
    }

    /** What turns the number of one of its sites into the number in the program. */
    public int firstSite() {
        return firstSite;
    }
}

package jcuda.compat.internal.arguments;

import java.util.Arrays;
import jcuda.Pointer;
import jcuda.compat.internal.link.Frame;
import jcuda.compat.internal.pointer.PointerArguments;

/** The arguments with which both APIs ask for several facts about a range of managed memory. */
@SuppressWarnings("ArrayRecordComponent") // They are the caller's arrays, and it is never compared.
public record RangeAttributes(
        Pointer[] data, long[] dataSizes, int[] attributes, long number, Pointer range, long bytes) {

    /** The C function. */
    @FunctionalInterface
    public interface Call {
        int fetch(long data, long dataSizes, long attributes, long number, long range, long bytes);
    }

    /** Returns the function's status. */
    public int fetch(String function, Call call) {
        // C takes the number as unsigned, so a negative one is a huge one.
        long count = number < 0 ? Long.MAX_VALUE : number;
        ArrayArguments.requireLength(function, "data", data.length, count);
        try (Frame frame = Frame.open()) {
            long sizes = ArrayArguments.in(frame, function, "dataSizes", dataSizes, count);
            long codes = ArrayArguments.in(frame, function, "attributes", attributes, count);
            long start = PointerArguments.device(function, "devPtr", range);
            OutputTable outputs =
                    new OutputTable(frame, function, Arrays.asList(data), Arrays.copyOf(dataSizes, (int) count));
            int status = call.fetch(outputs.address(), sizes, codes, count, start, bytes);
            outputs.store();
            return status;
        }
    }
}

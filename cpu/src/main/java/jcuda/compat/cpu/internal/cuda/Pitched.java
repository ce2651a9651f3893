package jcuda.compat.cpu.internal.cuda;

import static jcuda.compat.internal.link.Linkers.memory;

import jcuda.compat.cpu.internal.device.Transfer;
import jcuda.compat.cpu.internal.dispatch.Status;
import jcuda.compat.cpu.internal.dispatch.StatusException;
import jcuda.compat.cpu.internal.memory.Host;
import jcuda.compat.internal.api.RuntimeLayouts.CudaPitchedPtr;
import jcuda.compat.internal.shape.Shape;

/**
 * Memory that is laid out in planes of rows.
 *
 * @param rows the rows of a plane. It and the pitch may be 0, for the least that holds a box.
 */
record Pitched(long address, long pitch, long rows) {
    /** Reads a {@code cudaPitchedPtr}. */
    static Pitched at(long struct) {
        Host.checked("the pitched pointer", struct, CudaPitchedPtr.BYTES);
        return new Pitched(
                memory().getLong(struct + CudaPitchedPtr.ptr),
                memory().getLong(struct + CudaPitchedPtr.pitch),
                memory().getLong(struct + CudaPitchedPtr.ysize));
    }

    /** A box in it, with its corner at a byte, a row and a plane. */
    Transfer.End box(Shape size, long x, long y, long z, boolean onDevice) {
        StatusException.require(
                size.isEmpty() || pitch == 0 || Shape.plus(x, size.width()) <= pitch,
                "the rows of the copy run past a pitch of " + pitch + " bytes");
        StatusException.require(
                size.isEmpty() || rows == 0 || Shape.plus(y, size.rows()) <= rows,
                "the copy runs past a plane of " + rows + " rows");
        return new Transfer.End(address, size.within(pitch, rows, x, y, z), onDevice);
    }

    /** The runtime's own check, which comes before those of {@link #box} and has another status. */
    Pitched requireRoomFor(Shape size) {
        boolean tooNarrow = (size.rows() > 1 || size.planes() > 1) && pitch < size.width();
        if (!size.isEmpty() && (tooNarrow || (size.planes() > 1 && rows < size.rows()))) {
            throw Status.INVALID_PITCH.because(
                    tooNarrow
                            ? "the pitch " + pitch + " is less than the width " + size.width()
                            : "a plane of " + rows + " rows cannot hold " + size.rows());
        }
        return this;
    }
}

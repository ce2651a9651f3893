package jcuda.compat.solver.internal.arguments;

import static jcuda.compat.internal.link.Linkers.memory;

import jcuda.Pointer;
import jcuda.compat.internal.errors.RejectedArgument;
import jcuda.compat.internal.library.Failure;
import jcuda.compat.internal.link.Frame;
import jcuda.compat.internal.pointer.Bounds;
import jcuda.compat.internal.pointer.HandleStreams;
import jcuda.compat.internal.pointer.HostAddresses;
import jcuda.compat.internal.pointer.PointerArguments;
import jcuda.compat.internal.pointer.PointerKind;
import jcuda.compat.internal.stream.StreamQueries;
import jcuda.jcusolver.cusolverDnHandle;

/** Converts the host memory that a routine works in, which it may go on using after the call. */
public final class HostWorkspaces {
    private HostWorkspaces() {}

    public static long in(
            Frame frame, String function, String parameter, Pointer workspace, cusolverDnHandle handle, long bytes) {
        if (bytes == 0) {
            return PointerArguments.address(workspace);
        }
        Bounds.check(function, parameter, workspace, bytes);
        if (PointerKind.of(workspace) == PointerKind.NATIVE) {
            HostAddresses.require(function, parameter, workspace, bytes, true);
            return PointerArguments.raw(workspace);
        }
        // What it holds means nothing to the caller, so Java's memory has a stand-in that is never copied.
        return temporary(frame, HandleStreams.streamOf(handle), bytes);
    }

    /** Returns memory that lasts until the stream's work so far has ended. */
    public static long temporary(Frame frame, long stream, long bytes) {
        if (bytes == 0) {
            return 0;
        }
        if (StreamQueries.isCapturing(stream)) {
            throw new RejectedArgument(
                    Failure.NOT_SUPPORTED, "A graph can capture this routine only with a workspace in pinned memory");
        }
        long address = memory().allocate(bytes);
        frame.defer(() -> {
            StreamQueries.await(stream);
            memory().free(address);
        });
        return address;
    }
}

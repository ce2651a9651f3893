package jcuda.jcufft;

import static jcuda.compat.internal.link.Linkers.memory;

import jcuda.Pointer;
import jcuda.compat.fft.internal.api.CufftApi;
import jcuda.compat.fft.internal.arguments.PlanLayout;
import jcuda.compat.fft.internal.backend.CufftBackend;
import jcuda.compat.internal.api.LastExplanation;
import jcuda.compat.internal.api.RuntimeApi;
import jcuda.compat.internal.arguments.DeviceScratch;
import jcuda.compat.internal.backend.Backend;
import jcuda.compat.internal.copy.Copy;
import jcuda.compat.internal.copy.Geometry;
import jcuda.compat.internal.link.Frame;
import jcuda.compat.internal.pointer.Bounds;
import jcuda.compat.internal.pointer.PointerFields;
import jcuda.compat.internal.stream.StreamLock;
import jcuda.runtime.cudaError;
import jcuda.runtime.cudaMemcpyKind;

/** The transforms of Java arrays, which pass through device memory of their own. */
final class ArrayBodies {
    /** That of an allocation of its own. */
    private static final int ALIGNMENT = 256;

    @FunctionalInterface
    private interface Transform {
        int run(CufftApi api, int plan, long input, long output);
    }

    /** One of the two arrays. */
    private record Operand(String parameter, Object array, Pointer pointer, long bytes) {
        Operand(String parameter, float[] array) {
            this(parameter, array, Pointer.to(array), (long) array.length * Float.BYTES);
        }

        Operand(String parameter, double[] array) {
            this(parameter, array, Pointer.to(array), (long) array.length * Double.BYTES);
        }
    }

    private final String function;
    private final cufftHandle plan;
    private final Operand input;
    private final Operand output;
    private final long stream;

    private ArrayBodies(String function, cufftHandle plan, Operand input, Operand output) {
        this.function = function;
        this.plan = plan;
        this.input = input;
        this.output = output;
        this.stream = Plans.streamOf(plan);
    }

    static int cufftExecC2C(cufftHandle plan, float[] in, float[] out, int direction) {
        return new ArrayBodies("cufftExecC2C", plan, new Operand("cIdata", in), new Operand("cOdata", out))
                .run((api, id, from, to) -> api.cufftExecC2C(id, from, to, direction));
    }

    static int cufftExecR2C(cufftHandle plan, float[] in, float[] out) {
        return new ArrayBodies("cufftExecR2C", plan, new Operand("rIdata", in), new Operand("cOdata", out))
                .run(CufftApi::cufftExecR2C);
    }

    static int cufftExecC2R(cufftHandle plan, float[] in, float[] out) {
        return new ArrayBodies("cufftExecC2R", plan, new Operand("cIdata", in), new Operand("rOdata", out))
                .run(CufftApi::cufftExecC2R);
    }

    static int cufftExecZ2Z(cufftHandle plan, double[] in, double[] out, int direction) {
        return new ArrayBodies("cufftExecZ2Z", plan, new Operand("cIdata", in), new Operand("cOdata", out))
                .run((api, id, from, to) -> api.cufftExecZ2Z(id, from, to, direction));
    }

    static int cufftExecD2Z(cufftHandle plan, double[] in, double[] out) {
        return new ArrayBodies("cufftExecD2Z", plan, new Operand("rIdata", in), new Operand("cOdata", out))
                .run(CufftApi::cufftExecD2Z);
    }

    static int cufftExecZ2D(cufftHandle plan, double[] in, double[] out) {
        return new ArrayBodies("cufftExecZ2D", plan, new Operand("cIdata", in), new Operand("rOdata", out))
                .run(CufftApi::cufftExecZ2D);
    }

    private int run(Transform transform) {
        CufftApi api = CufftBackend.API.get();
        try (Frame frame = Frame.open()) {
            int id = Plans.in(frame, function, "plan", plan);
            Plans.requireStream(plan);
            Plans.Extents known = Plans.extentsOf(plan);
            boolean inPlace = input.array() == output.array();
            PlanLayout.Extent extent = known == null
                    ? new PlanLayout.Extent(input.bytes(), output.bytes())
                    : inPlace ? known.inPlace() : known.apart();
            long read = extent.input();
            long written = extent.output();
            long returned = inPlace && lacksOnlyPadding(written) ? Math.min(written, output.bytes()) : written;
            Bounds.check(function, input.parameter(), input.pointer(), read);
            Bounds.check(function, output.parameter(), output.pointer(), returned);

            long outputOffset = inPlace ? 0 : (read + ALIGNMENT - 1) & -ALIGNMENT;
            long from = allocated(frame, Math.max(read, outputOffset + written));
            long to = from + outputOffset;
            upload(input, from, inPlace ? Math.max(read, returned) : read);
            // The elements between those of a strided output come back as they were.
            if (!inPlace && (known == null || known.hasGaps())) {
                upload(output, to, written);
            }
            int status = StreamLock.enqueue(stream, () -> transform.run(api, id, from, to));
            if (status == 0) {
                download(to, returned);
            }
            return status;
        } catch (CudaFailure failure) {
            LastExplanation.leave(String.valueOf(failure.getMessage()));
            return cufftResult.JCUFFT_INTERNAL_ERROR;
        }
    }

    /**
     * Programs transform n real numbers in place in an array of n. With JCuda they get all of the spectrum but its last
     * complex number, which lands behind the allocation and mostly harms nothing.
     */
    private boolean lacksOnlyPadding(long written) {
        return written - output.bytes() <= 2L * (output.array() instanceof float[] ? Float.BYTES : Double.BYTES);
    }

    /** The pool is quicker for as much as it keeps. */
    private long allocated(Frame frame, long bytes) {
        if (bytes <= DeviceScratch.KEPT_BYTES) {
            return new DeviceScratch(frame, stream).allocate(bytes);
        }
        RuntimeApi runtime = Backend.RUNTIME.get();
        long slot = frame.slot();
        check(runtime.cudaMalloc(slot, bytes), "allocating " + bytes + " bytes");
        long address = memory().getLong(slot);
        frame.defer(() -> {
            String explanation = LastExplanation.take();
            runtime.cudaFree(address);
            if (explanation != null) {
                LastExplanation.leave(explanation);
            }
        });
        return address;
    }

    private void upload(Operand operand, long address, long bytes) {
        copy(cudaMemcpyKind.cudaMemcpyHostToDevice, bytes, operand, at(address), operand.pointer());
    }

    private void download(long address, long bytes) {
        copy(cudaMemcpyKind.cudaMemcpyDeviceToHost, bytes, output, output.pointer(), at(address));
    }

    /** It is on the plan's stream, which need not wait for the default one. */
    private void copy(int kind, long bytes, Operand operand, Pointer target, Pointer source) {
        int status = new Copy(function, Geometry.linear(kind, bytes))
                .to(operand.parameter(), target)
                .from(operand.parameter(), source)
                .on(stream)
                .run((to, from) -> Backend.RUNTIME.get().cudaMemcpyAsync(to, from, bytes, kind, stream));
        check(status, "copying " + operand.parameter());
    }

    private static Pointer at(long address) {
        return PointerFields.withHandle(new Pointer(), address);
    }

    private static void check(int status, String step) {
        if (status != 0) {
            throw new CudaFailure(step + " gave " + cudaError.stringFor(status));
        }
    }

    private static final class CudaFailure extends RuntimeException {
        private static final long serialVersionUID = 1;

        CudaFailure(String message) {
            super(message, null, false, false);
        }
    }
}

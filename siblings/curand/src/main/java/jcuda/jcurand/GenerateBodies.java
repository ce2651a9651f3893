package jcuda.jcurand;

import java.util.function.LongToIntFunction;
import jcuda.Pointer;
import jcuda.compat.internal.arguments.DeviceScratch;
import jcuda.compat.internal.arguments.HostArguments;
import jcuda.compat.internal.backend.Backend;
import jcuda.compat.internal.backend.Queries;
import jcuda.compat.internal.copy.Copy;
import jcuda.compat.internal.copy.Geometry;
import jcuda.compat.internal.errors.RejectedArgument;
import jcuda.compat.internal.library.Failure;
import jcuda.compat.internal.lifetime.Attachment;
import jcuda.compat.internal.lifetime.NativeObject;
import jcuda.compat.internal.link.Frame;
import jcuda.compat.internal.pointer.Bounds;
import jcuda.compat.internal.pointer.HandleLookup;
import jcuda.compat.internal.pointer.HandleStreams;
import jcuda.compat.internal.pointer.ObjectTracking;
import jcuda.compat.internal.pointer.PointerArguments;
import jcuda.compat.internal.pointer.PointerFields;
import jcuda.compat.internal.pointer.PointerKind;
import jcuda.compat.internal.shape.Shape;
import jcuda.compat.internal.stream.StreamLock;
import jcuda.compat.rand.internal.api.CurandApi;
import jcuda.compat.rand.internal.backend.CurandBackend;

/** The functions that write numbers. Where they may write depends on how the generator was made. */
final class GenerateBodies {
    private static final Attachment<Boolean> ON_HOST = new Attachment<>(Boolean.class);

    @FunctionalInterface
    private interface Call {
        int generate(CurandApi api, long generator, long output);
    }

    private GenerateBodies() {}

    static void createdOnHost(curandGenerator generator) {
        ObjectTracking.createdUnowned(generator);
        NativeObject created = HandleLookup.objectOf(generator);
        if (created != null) {
            created.set(ON_HOST, true);
        }
    }

    static int curandGenerate(curandGenerator generator, Pointer output, long n) {
        return generate(
                "curandGenerate",
                generator,
                output,
                Shape.times(n, Integer.BYTES),
                (api, handle, to) -> api.curandGenerate(handle, to, n));
    }

    static int curandGenerateLongLong(curandGenerator generator, Pointer output, long n) {
        return generate(
                "curandGenerateLongLong",
                generator,
                output,
                Shape.times(n, Long.BYTES),
                (api, handle, to) -> api.curandGenerateLongLong(handle, to, n));
    }

    static int curandGenerateUniform(curandGenerator generator, Pointer output, long n) {
        return generate(
                "curandGenerateUniform",
                generator,
                output,
                Shape.times(n, Float.BYTES),
                (api, handle, to) -> api.curandGenerateUniform(handle, to, n));
    }

    static int curandGenerateUniformDouble(curandGenerator generator, Pointer output, long n) {
        return generate(
                "curandGenerateUniformDouble",
                generator,
                output,
                Shape.times(n, Double.BYTES),
                (api, handle, to) -> api.curandGenerateUniformDouble(handle, to, n));
    }

    static int curandGenerateNormal(curandGenerator generator, Pointer output, long n, float mean, float stddev) {
        return generate(
                "curandGenerateNormal",
                generator,
                output,
                Shape.times(n, Float.BYTES),
                (api, handle, to) -> api.curandGenerateNormal(handle, to, n, mean, stddev));
    }

    static int curandGenerateNormalDouble(
            curandGenerator generator, Pointer output, long n, double mean, double stddev) {
        return generate(
                "curandGenerateNormalDouble",
                generator,
                output,
                Shape.times(n, Double.BYTES),
                (api, handle, to) -> api.curandGenerateNormalDouble(handle, to, n, mean, stddev));
    }

    static int curandGenerateLogNormal(curandGenerator generator, Pointer output, long n, float mean, float stddev) {
        return generate(
                "curandGenerateLogNormal",
                generator,
                output,
                Shape.times(n, Float.BYTES),
                (api, handle, to) -> api.curandGenerateLogNormal(handle, to, n, mean, stddev));
    }

    static int curandGenerateLogNormalDouble(
            curandGenerator generator, Pointer output, long n, double mean, double stddev) {
        return generate(
                "curandGenerateLogNormalDouble",
                generator,
                output,
                Shape.times(n, Double.BYTES),
                (api, handle, to) -> api.curandGenerateLogNormalDouble(handle, to, n, mean, stddev));
    }

    static int curandGeneratePoisson(curandGenerator generator, Pointer output, long n, double lambda) {
        return generate(
                "curandGeneratePoisson",
                generator,
                output,
                Shape.times(n, Integer.BYTES),
                (api, handle, to) -> api.curandGeneratePoisson(handle, to, n, lambda));
    }

    private static int generate(String function, curandGenerator generator, Pointer output, long bytes, Call call) {
        CurandApi api = CurandBackend.API.get();
        NativeObject known = HandleLookup.objectOf(generator);
        boolean onHost = known == null ? PointerKind.of(output) != PointerKind.NATIVE : known.get(ON_HOST) != null;
        Bounds.check(function, "outputPtr", output, bytes);
        Bounds.checkWritable(function, "outputPtr", output);
        if (onHost) {
            long handle = PointerArguments.filledHandle(generator);
            return onHost(function, output, bytes, to -> call.generate(api, handle, to));
        }
        if (bytes == Long.MAX_VALUE) {
            throw new RejectedArgument(Failure.INVALID_VALUE, "The count is negative, or more than any memory holds");
        }
        long handle = HandleStreams.handle(generator);
        long stream = HandleStreams.streamOf(known);
        long address = PointerArguments.address(output);
        if (PointerKind.of(output) == PointerKind.NATIVE || (address != 0 && Queries.isKnown(address))) {
            if (address == 0 && bytes != 0) {
                throw new RejectedArgument(
                        Failure.INVALID_VALUE, PointerArguments.describe(function, "outputPtr") + " is blank");
            }
            return StreamLock.enqueue(stream, () -> call.generate(api, handle, address));
        }
        return throughTheDevice(function, output, bytes, stream, to -> call.generate(api, handle, to));
    }

    private static int onHost(String function, Pointer output, long bytes, LongToIntFunction call) {
        try (Frame frame = Frame.open()) {
            long address = PointerKind.of(output) == PointerKind.ARRAY
                    ? frame.allocate(bytes)
                    : HostArguments.out(frame, function, "outputPtr", output, bytes);
            int status = call.applyAsInt(address);
            if (status == 0) {
                HostArguments.store(output, address, bytes);
            }
            return status;
        }
    }

    /** JCuda hands a kernel the address of Java's memory, which few GPUs can reach, and does not wait for it. */
    private static int throughTheDevice(
            String function, Pointer output, long bytes, long stream, LongToIntFunction call) {
        try (Frame frame = Frame.open()) {
            long scratch = new DeviceScratch(frame, stream).allocate(bytes);
            int status = StreamLock.enqueue(stream, () -> call.applyAsInt(scratch));
            if (status != 0 || bytes == 0) {
                return status;
            }
            int copied = new Copy(function, Geometry.download(bytes))
                    .to("outputPtr", output)
                    .from("the generator's output", PointerFields.withHandle(new Pointer(), scratch))
                    .on(stream)
                    .run((to, from) -> Backend.DRIVER.get().cuMemcpyDtoHAsync_v2(to, from, bytes, stream));
            return copied == 0 ? 0 : curandStatus.CURAND_STATUS_LAUNCH_FAILURE;
        }
    }
}

package io.github.jcudacompat.nd4j.internal;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.stream.IntStream;
import jcuda.Pointer;
import jcuda.jcufft.JCufft;
import jcuda.jcufft.cufftHandle;
import jcuda.jcufft.cufftResult;
import jcuda.jcufft.cufftType;
import org.jspecify.annotations.Nullable;
import org.nd4j.linalg.api.complex.IComplexNDArray;
import org.nd4j.linalg.api.ndarray.INDArray;
import org.nd4j.linalg.factory.Nd4j;
import org.nd4j.linalg.fft.DefaultFFTInstance;
import org.nd4j.linalg.util.ArrayUtil;

/** nd4j's Fourier transforms on cuFFT. A vector is transformed along its length, whichever dimension is asked for. */
public final class CufftInstance extends DefaultFFTInstance {
    private static final int LAST = -1;

    /** nd4j calls this by reflection. */
    public CufftInstance() {}

    @Override
    public IComplexNDArray fft(INDArray input) {
        return fft(input, input.size(axisOf(input, LAST)));
    }

    @Override
    public IComplexNDArray fft(IComplexNDArray input) {
        return fft(input, input.size(axisOf(input, LAST)));
    }

    @Override
    public IComplexNDArray fft(INDArray input, int size) {
        return fft(input, size, LAST);
    }

    @Override
    public IComplexNDArray fft(INDArray input, int size, int dimension) {
        return transform(input, size, axisOf(input, dimension), false);
    }

    @Override
    public IComplexNDArray fft(IComplexNDArray input, int size, int dimension) {
        return rawfft(input, size, dimension);
    }

    @Override
    public IComplexNDArray rawfft(IComplexNDArray input, int size, int dimension) {
        return transform(input, size, axisOf(input, dimension), false);
    }

    @Override
    public IComplexNDArray ifft(IComplexNDArray input) {
        return ifft(input, input.size(axisOf(input, LAST)), LAST);
    }

    @Override
    public IComplexNDArray ifft(INDArray input, int size) {
        return ifft(input, size, LAST);
    }

    @Override
    public IComplexNDArray ifft(INDArray input, int size, int dimension) {
        return transform(input, size, axisOf(input, dimension), true);
    }

    @Override
    public IComplexNDArray ifft(IComplexNDArray input, int size, int dimension) {
        return rawifft(input, size, dimension);
    }

    @Override
    public IComplexNDArray rawifft(IComplexNDArray input, int size, int dimension) {
        return transform(input, size, axisOf(input, dimension), true);
    }

    @Override
    public IComplexNDArray fftn(IComplexNDArray input, int dimension, int size) {
        return doFFt(input, ArrayUtil.replace(input.shape(), dimension, size), null, false);
    }

    @Override
    public IComplexNDArray ifftn(IComplexNDArray input, int dimension, int size) {
        return doFFt(input, ArrayUtil.replace(input.shape(), dimension, size), null, true);
    }

    /** nd4j's own starts with a copy, which rounds doubles to floats. */
    @Override
    protected IComplexNDArray doFFt(
            IComplexNDArray input, int @Nullable [] shape, int @Nullable [] axes, boolean inverse) {
        int[] sizes = shape == null ? input.shape() : shape;
        IComplexNDArray result = input;
        for (int axis : axes == null || axes.length == 0
                ? IntStream.range(0, sizes.length).toArray()
                : axes) {
            result = transform(result, sizes[axis], axis, inverse);
        }
        return result;
    }

    private static int axisOf(INDArray input, int dimension) {
        if (input.isVector()) {
            return input.size(0) > 1 ? 0 : input.rank() - 1;
        }
        return dimension < 0 ? input.rank() + dimension : dimension;
    }

    /** Cuts each signal along the axis to the size, or pads it with zeros. The input stays as it is. */
    private static IComplexNDArray transform(INDArray input, int size, int axis, boolean inverse) {
        if (size < 1 || axis < 0 || axis >= input.rank()) {
            throw new IllegalArgumentException("An array of rank %d has no transform of size %d along dimension %d"
                    .formatted(input.rank(), size, axis));
        }
        int[] axisLast = IntStream.concat(IntStream.range(0, input.rank()).filter(i -> i != axis), IntStream.of(axis))
                .toArray();
        int[] shape = input.shape().clone();
        shape[axis] = size;
        IComplexNDArray result = Nd4j.createComplex(shape);
        Operand spectra = Operand.along(result, axisLast);

        ByteBuffer values = ByteBuffer.allocate(spectra.bytes()).order(ByteOrder.nativeOrder());
        fill(values, spectra.type, size, Operand.along(input, axisLast), input.size(axis));
        Workspace.run(work -> {
            Pointer signals = work.upload(values);
            execute(signals, spectra.type, size, spectra.count / size, inverse);
            work.download(signals, values);
        });
        for (int i = 0; inverse && i < 2 * spectra.count; i++) {
            spectra.type.put(values, i, spectra.type.get(values, i) / size);
        }
        spectra.write(values);
        return result;
    }

    private static void fill(ByteBuffer values, ElementType type, int size, Operand input, int inputSize) {
        ByteBuffer given = input.read();
        int parts = input.type.parts;
        for (int signal = 0; signal < input.count / inputSize; signal++) {
            for (int i = 0; i < Math.min(size, inputSize); i++) {
                for (int part = 0; part < parts; part++) {
                    double value = input.type.get(given, (signal * inputSize + i) * parts + part);
                    type.put(values, (signal * size + i) * 2 + part, value);
                }
            }
        }
    }

    private static void execute(Pointer signals, ElementType type, int size, int batch, boolean inverse) {
        boolean single = type == ElementType.COMPLEX_FLOAT;
        int direction = inverse ? JCufft.CUFFT_INVERSE : JCufft.CUFFT_FORWARD;
        cufftHandle plan = new cufftHandle();
        check(JCufft.cufftPlan1d(plan, size, single ? cufftType.CUFFT_C2C : cufftType.CUFFT_Z2Z, batch));
        try {
            check(
                    single
                            ? JCufft.cufftExecC2C(plan, signals, signals, direction)
                            : JCufft.cufftExecZ2Z(plan, signals, signals, direction));
        } finally {
            JCufft.cufftDestroy(plan);
        }
    }

    private static void check(int status) {
        Workspace.check(status, cufftResult::stringFor);
    }
}

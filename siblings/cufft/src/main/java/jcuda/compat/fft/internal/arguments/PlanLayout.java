package jcuda.compat.fft.internal.arguments;

import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import jcuda.compat.internal.shape.Shape;
import jcuda.jcufft.cufftType;
import org.jspecify.annotations.Nullable;

/**
 * What a plan transforms, and where its elements lie.
 *
 * @param type a {@link cufftType}
 * @param sizes the length of the signal in each dimension
 * @param advanced the sides as the plan's caller gave them, or none if the data has no gaps
 */
public record PlanLayout(int type, long batch, List<Long> sizes, List<Side> advanced) {
    /**
     * The input or the output. All numbers count its own elements, which are real or complex.
     *
     * @param sizes those of the plan, but for the spectrum of a real signal, which has half the last one
     * @param embedding the sizes of the storage, of which the first makes no difference
     * @param distance from one signal of the batch to the next
     */
    public record Side(List<Long> sizes, List<Long> embedding, long stride, long distance, int elementBytes) {
        /** The distance between neighbours in a dimension. */
        public long step(int dimension) {
            return embedding.stream().skip(dimension + 1L).reduce(stride, Shape::times);
        }

        public long elements() {
            return sizes.stream().reduce(1L, Shape::times);
        }

        /** From its first element to the end of its last, in a batch of that many. */
        public long bytes(long batch) {
            long last = Shape.times(batch - 1, distance);
            for (int dimension = 0; dimension < sizes.size(); dimension++) {
                last = Shape.plus(last, Shape.times(sizes.get(dimension) - 1, step(dimension)));
            }
            return Shape.times(Shape.plus(last, 1), elementBytes);
        }
    }

    /** The bytes that a transform spans of its input and of its output. */
    public record Extent(long input, long output) {}

    public static PlanLayout basic(int type, long batch, long... sizes) {
        return new PlanLayout(type, batch, first(sizes.length, sizes), List.of());
    }

    public static PlanLayout advanced(
            int type,
            long batch,
            int rank,
            int[] n,
            int @Nullable [] inembed,
            long istride,
            long idist,
            int @Nullable [] onembed,
            long ostride,
            long odist) {
        return inembed == null || onembed == null
                ? advanced(type, batch, rank, widened(n), null, istride, idist, null, ostride, odist)
                : advanced(
                        type,
                        batch,
                        rank,
                        widened(n),
                        widened(inembed),
                        istride,
                        idist,
                        widened(onembed),
                        ostride,
                        odist);
    }

    public static PlanLayout advanced(
            int type,
            long batch,
            int rank,
            long[] n,
            long @Nullable [] inembed,
            long istride,
            long idist,
            long @Nullable [] onembed,
            long ostride,
            long odist) {
        PlanLayout plain = new PlanLayout(type, batch, first(rank, n), List.of());
        if (inembed == null || onembed == null) {
            return plain;
        }
        Side in = plain.input(false);
        Side out = plain.output(false);
        return new PlanLayout(
                type,
                batch,
                plain.sizes(),
                List.of(
                        new Side(in.sizes(), first(rank, inembed), istride, idist, in.elementBytes()),
                        new Side(out.sizes(), first(rank, onembed), ostride, odist, out.elementBytes())));
    }

    public boolean hasRealInput() {
        return type == cufftType.CUFFT_R2C || type == cufftType.CUFFT_D2Z;
    }

    public boolean hasRealOutput() {
        return type == cufftType.CUFFT_C2R || type == cufftType.CUFFT_Z2D;
    }

    /** The bytes of a real number. */
    public int precision() {
        return type == cufftType.CUFFT_R2C || type == cufftType.CUFFT_C2R || type == cufftType.CUFFT_C2C
                ? Float.BYTES
                : Double.BYTES;
    }

    public Side input(boolean inPlace) {
        return advanced.isEmpty() ? withoutGaps(hasRealInput(), hasRealOutput(), inPlace) : advanced.get(0);
    }

    public Side output(boolean inPlace) {
        return advanced.isEmpty() ? withoutGaps(hasRealOutput(), hasRealInput(), inPlace) : advanced.get(1);
    }

    public Extent extent(boolean inPlace) {
        return new Extent(input(inPlace).bytes(batch), output(inPlace).bytes(batch));
    }

    /** In place, each row of a real signal is padded to the room that its spectrum takes. */
    private Side withoutGaps(boolean real, boolean halfSpectrum, boolean inPlace) {
        long half = sizes.get(sizes.size() - 1) / 2 + 1;
        List<Long> own = halfSpectrum ? endingWith(half) : sizes;
        List<Long> embedding = real && inPlace ? endingWith(2 * half) : own;
        return new Side(own, embedding, 1, embedding.stream().reduce(1L, Shape::times), precision() * (real ? 1 : 2));
    }

    private List<Long> endingWith(long last) {
        return Stream.concat(sizes.stream().limit(sizes.size() - 1L), Stream.of(last))
                .toList();
    }

    private static List<Long> first(int count, long[] values) {
        return Arrays.stream(values).limit(count).boxed().toList();
    }

    private static long[] widened(int[] values) {
        return Arrays.stream(values).asLongStream().toArray();
    }
}

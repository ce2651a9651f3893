package io.github.jcudacompat.conformance;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/**
 * A kernel far larger than a JVM's method may be, and its results. All its variables are live throughout. Its sections
 * are in a loop with a barrier, and each may jump far ahead.
 */
final class LargeKernel {
    static final String FILE = "large.cu";
    static final int VARIABLES = 240;
    static final int ROUNDS = 3;

    private static final int SECTIONS = 32;
    private static final int STEPS = 24;

    private final List<Section> sections = new ArrayList<>();

    /** Skips to {@code target} if a variable's low bits are 0. */
    private record Section(int tested, int target, List<Step> steps) {}

    private record Step(int kind, int to, int left, int right) {
        String source() {
            return List.of("v%d += v%d * (v%d | 1);", "v%d ^= (v%d >> 3) + v%d;", "v%d -= v%d < v%d ? 77 : 12345;")
                    .get(kind)
                    .formatted(to, left, right);
        }

        void apply(long[] v) {
            long product = v[left] * (v[right] | 1);
            long shifted = (v[left] >>> 3) + v[right];
            // Between two narrow variables C++ computes in 32 bits.
            long mask = maskOf(left) | maskOf(right);
            v[to] = maskOf(to)
                    & switch (kind) {
                        case 0 -> v[to] + (product & mask);
                        case 1 -> v[to] ^ shifted & mask;
                        default -> v[to] - (Long.compareUnsigned(v[left], v[right]) < 0 ? 77 : 12_345);
                    };
        }
    }

    LargeKernel() {
        Random random = new Random(22);
        for (int i = 0; i < SECTIONS; i++) {
            List<Step> steps = new ArrayList<>();
            while (steps.size() < STEPS) {
                int[] variables = random.ints(0, VARIABLES).distinct().limit(3).toArray();
                steps.add(new Step(random.nextInt(3), variables[0], variables[1], variables[2]));
            }
            int reach = i % 8 == 0 ? SECTIONS - i : Math.min(2, SECTIONS - i);
            sections.add(new Section(random.nextInt(VARIABLES), i + 1 + random.nextInt(reach), steps));
        }
    }

    String source() {
        List<String> lines = new ArrayList<>(List.of("extern \"C\" __global__ void large(int* out, int rounds) {"));
        for (int i = 0; i < VARIABLES; i++) {
            String type = maskOf(i) == -1 ? "unsigned long long" : "unsigned";
            lines.add("%s v%d = threadIdx.x * %d + %d;".formatted(type, i, 2 * i + 1, i));
        }
        lines.add("#pragma unroll 1\nfor (int round = 0; round < rounds; round++) {");
        for (int i = 0; i < SECTIONS; i++) {
            Section section = sections.get(i);
            lines.add("s%d: if (v%d %% 8 == 0) goto s%d;".formatted(i, section.tested(), section.target()));
            section.steps().forEach(step -> lines.add(step.source()));
        }
        lines.add("s" + SECTIONS + ": __syncthreads();\n}");
        for (int i = 0; i < VARIABLES; i++) {
            lines.add("out[threadIdx.x * %d + %d] = v%d + (v%<d >> 31 >> 1);".formatted(VARIABLES, i, i));
        }
        return String.join("\n", lines) + "\n}\n";
    }

    IntStream results(int thread) {
        long[] v = LongStream.range(0, VARIABLES)
                .map(i -> thread * (2 * i + 1) + i)
                .toArray();
        for (int round = 0; round < ROUNDS; round++) {
            int next = 0;
            while (next < SECTIONS) {
                Section section = sections.get(next++);
                if (v[section.tested()] % 8 == 0) {
                    next = section.target();
                } else {
                    section.steps().forEach(step -> step.apply(v));
                }
            }
        }
        return LongStream.of(v).mapToInt(value -> (int) (value + (value >>> 32)));
    }

    private static long maskOf(int variable) {
        return variable % 4 == 0 ? -1 : 0xffff_ffffL;
    }
}

package jcuda.compat.ptx.internal;

import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Random;
import java.util.function.BiConsumer;
import java.util.function.IntBinaryOperator;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * A random correct kernel of branches, loops, barriers, shuffles, calls and early exits, both as PTX and as a model
 * that runs all of a block's threads in step. Its first registers have one value in all threads, and only those decide
 * whether a barrier is reached.
 */
final class RandomKernel {
    /** The words that each thread has in global memory. The first of them get its registers at the end. */
    static final int WORDS = 16;

    private static final int REGISTERS = 10;
    private static final int UNIFORM = 4;

    /** It is computed from uniform values alone, so it varies only if threads part where it is set. */
    private static final int COUNTER = UNIFORM;

    private static final String[] OPERATIONS = {"add.s32", "sub.s32", "mul.lo.s32", "xor.b32", "max.s32"};
    private static final List<IntBinaryOperator> MEANINGS =
            List.of((a, b) -> a + b, (a, b) -> a - b, (a, b) -> a * b, (a, b) -> a ^ b, Math::max);

    /** One block in the model. */
    private record State(int[][] registers, int[] memory, int firstWord, BitSet exited) {
        IntStream each(BitSet threads) {
            return threads.stream().filter(thread -> !exited.get(thread));
        }
    }

    private interface Step extends BiConsumer<State, BitSet> {}

    private final Random random;
    private final int threads;
    private final StringBuilder text = new StringBuilder();
    private final Step body;
    private int names;
    private boolean mayHaveExited;

    RandomKernel(long seed, int threads) {
        this.random = new Random(seed);
        this.threads = threads;
        body = sequence(3 + random.nextInt(seed % 5 == 0 ? 60 : 12), 0, true);
    }

    String ptx() {
        return """
                .version 7.8 .target sm_75 .address_size 64
                .func (.reg .b32 out) mix(.reg .b32 a, .reg .b32 n) {
                  .reg .pred p;
                  mov.b32 out, a; setp.eq.s32 p, n, 0; @p ret;
                  sub.s32 n, n, 1; call (out), mix, (a, n); mad.lo.s32 out, out, 3, n;
                }
                .entry k(.param .u64 memory) {
                  .reg .b32 r<%d>, t<100000>, thread, first; .reg .b64 d<100000>, base; .reg .pred p<100000>;
                  .shared .align 4 .b8 words[4096];
                  ld.param.u64 base, [memory];
                  mad.lo.s32 thread, %%tid.y, %%ntid.x, %%tid.x;
                  mad.lo.s32 t0, %%ctaid.x, %d, thread; mul.lo.s32 first, t0, %d;
                %s%s
                  mul.wide.s32 d0, first, 4; add.s64 d0, base, d0;
                %s}
                """.formatted(
                        REGISTERS,
                        threads,
                        WORDS,
                        forRegisters(i ->
                                "mad.lo.s32 r" + i + ", " + (i <= COUNTER ? "%ctaid.x" : "thread") + ", 7, " + i + ";"),
                        text,
                        forRegisters(i -> "st.global.b32 [d0+" + 4 * i + "], r" + i + ";"));
    }

    int[] expected(int blocks) {
        int[] memory = new int[blocks * threads * WORDS];
        BitSet all = new BitSet();
        all.set(0, threads);
        for (int block = 0; block < blocks; block++) {
            State state = new State(new int[threads][REGISTERS], memory, block * threads * WORDS, new BitSet());
            int number = block;
            all.stream().forEach(t -> Arrays.setAll(state.registers[t], i -> 7 * (i <= COUNTER ? number : t) + i));
            body.accept(state, all);
            state.each(all)
                    .forEach(t ->
                            System.arraycopy(state.registers[t], 0, memory, state.firstWord + t * WORDS, REGISTERS));
        }
        return memory;
    }

    private Step sequence(int length, int depth, boolean together) {
        List<Step> steps =
                Stream.generate(() -> step(depth, together)).limit(length).toList();
        return (state, active) -> steps.forEach(step -> step.accept(state, active));
    }

    private Step step(int depth, boolean together) {
        int kind = random.nextInt(20);
        if (kind < 4 && depth < 3) {
            return repetition(depth, together, kind < 2);
        } else if (kind < 7 && together && !mayHaveExited) {
            return exchange(kind == 6 && threads % 32 == 0);
        } else if (kind == 7 && together) {
            emit("bar.sync 0;");
            return (state, active) -> {};
        } else if (kind == 8 && depth == 0) {
            return exit();
        }
        return kind == 9 ? call() : kind < 13 ? access() : arithmetic(together);
    }

    /** A branch is a loop that runs at most once. */
    private Step repetition(int depth, boolean together, boolean loops) {
        int source = random.nextInt(random.nextBoolean() ? UNIFORM : REGISTERS);
        int mask = loops ? 3 : 1;
        int name = ++names;
        emit("and.b32 t#, r" + source + ", " + mask + "; setp.eq.s32 p#, t#, 0; @p# bra END#; AGAIN#:");
        Step inner = sequence(1 + random.nextInt(5), depth + 1, together && source < UNIFORM);
        text.append(((loops ? "sub.s32 t#, t#, 1; setp.ne.s32 p#, t#, 0; @p# bra AGAIN#;" : "") + " END#:\n")
                .replace("#", "" + name));
        return (state, active) -> {
            int[] counts =
                    Stream.of(state.registers).mapToInt(r -> r[source] & mask).toArray();
            for (int round = 0; round < mask; round++) {
                int done = round;
                BitSet left = new BitSet();
                state.each(active).filter(t -> counts[t] > done).forEach(left::set);
                inner.accept(state, left);
            }
        };
    }

    private Step exchange(boolean inWarp) {
        int source = random.nextInt(REGISTERS);
        int target = varying();
        int distance = 1 + random.nextInt(31);
        if (inWarp) {
            emit("shfl.sync.bfly.b32 r" + target + ", r" + source + ", " + distance + ", 31, -1;");
        } else {
            names++;
            emit("mad.lo.s32 t#, thread, 4, words; st.shared.b32 [t#], r" + source + "; bar.sync 0;");
            names++;
            emit("add.s32 t#, thread, " + distance + "; rem.u32 t#, t#, " + threads + "; mad.lo.s32 t#, t#, 4, words;"
                    + "ld.shared.b32 r" + target + ", [t#]; bar.sync 0;");
        }
        return (state, active) -> {
            int[] values = Stream.of(state.registers).mapToInt(r -> r[source]).toArray();
            state.each(active)
                    .forEach(
                            t -> state.registers[t][target] = values[inWarp ? t ^ distance : (t + distance) % threads]);
        };
    }

    private Step exit() {
        int source = varying();
        mayHaveExited = true;
        names++;
        emit("and.b32 t#, r" + source + ", 7; setp.eq.s32 p#, t#, 0; @p# exit;");
        return (state, active) -> active.stream()
                .filter(t -> (state.registers[t][source] & 7) == 0)
                .forEach(state.exited::set);
    }

    private Step call() {
        int target = varying();
        int depth = random.nextInt(REGISTERS);
        names++;
        emit("and.b32 t#, r" + depth + ", 3; call (r" + target + "), mix, (r" + target + ", t#);");
        return (state, active) -> state.each(active)
                .mapToObj(t -> state.registers[t])
                .forEach(r -> {
                    for (int n = 0, calls = r[depth] & 3; n < calls; n++) {
                        r[target] = 3 * r[target] + n;
                    }
                });
    }

    /** Reads or writes one of the thread's last words. The index changes before the address is used. */
    private Step access() {
        int index = random.nextInt(REGISTERS);
        int value = varying();
        boolean writes = random.nextBoolean();
        String kind =
                random.nextInt(4) == 0 ? ".volatile.global.b32 " : random.nextBoolean() ? ".b32 " : ".global.b32 ";
        int offset = ++names;
        emit("and.b32 t#, r" + index + ", 3; add.s32 t#, t#, first; mul.wide.s32 d#, t#, 4; mov.b32 t#, -1;");
        names++;
        emit("add.s64 d#, base, d" + offset + ";");
        emit(writes ? "st" + kind + "[d#+48], r" + value + ";" : "ld" + kind + "r" + value + ", [d#+48];");
        return (state, active) -> state.each(active).forEach(t -> {
            int word = state.firstWord + t * WORDS + 12 + (state.registers[t][index] & 3);
            if (writes) {
                state.memory[word] = state.registers[t][value];
            } else {
                state.registers[t][value] = state.memory[word];
            }
        });
    }

    private Step arithmetic(boolean together) {
        int target = together ? random.nextInt(REGISTERS) : random.nextInt(4) == 0 ? COUNTER : varying();
        int limit = target < UNIFORM ? UNIFORM : target == COUNTER ? COUNTER + 1 : REGISTERS;
        int a = random.nextInt(limit);
        int b = random.nextInt(limit);
        int operation = random.nextInt(OPERATIONS.length);
        int constant = random.nextInt(100);
        names++;
        emit("add.s32 t#, r" + b + ", " + constant + "; " + OPERATIONS[operation] + " r" + target + ", r" + a
                + ", t#;");
        return (state, active) -> state.each(active)
                .mapToObj(t -> state.registers[t])
                .forEach(r -> r[target] = MEANINGS.get(operation).applyAsInt(r[a], r[b] + constant));
    }

    private int varying() {
        return COUNTER + 1 + random.nextInt(REGISTERS - COUNTER - 1);
    }

    /** Each # becomes the number of the newest name. */
    private void emit(String line) {
        text.append(line.replace("#", "" + names)).append('\n');
    }

    private static String forRegisters(IntFunction<String> line) {
        return IntStream.range(0, REGISTERS).mapToObj(line).collect(Collectors.joining("\n", "", "\n"));
    }
}

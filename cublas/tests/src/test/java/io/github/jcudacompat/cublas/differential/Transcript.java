package io.github.jcudacompat.cublas.differential;

import io.github.jcudacompat.generator.model.Function;
import io.github.jcudacompat.generator.model.Kind;
import io.github.jcudacompat.generator.model.Library;
import io.github.jcudacompat.generator.model.Parameter;
import java.io.PrintWriter;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import jcuda.LogLevel;
import jcuda.jcublas.JCublas;
import jcuda.jcublas.JCublas2;

/** What every BLAS routine does with each of its {@link EdgeCases}, on the back end of this process. */
final class Transcript {
    private static final int SEEDS = 4;
    /** The longest host argument: the parameters of a modified rotation. */
    private static final int HOST_NUMBERS = 5;

    /**
     * One call.
     *
     * @param numbers the results, and for each operand a weighted sum of its changes
     * @param tolerance how far rounding alone may move one of those
     */
    record Line(String call, int status, double tolerance, List<Double> numbers) {
        static Line parse(String text) {
            String[] fields = text.split("\t");
            return new Line(
                    fields[0],
                    Integer.parseInt(fields[1]),
                    Double.parseDouble(fields[2]),
                    Stream.of(fields).skip(3).map(Double::valueOf).toList());
        }

        boolean agreesWith(Line other) {
            return call.equals(other.call)
                    && status == other.status
                    && IntStream.range(0, numbers.size())
                            .allMatch(i -> numbers.get(i).equals(other.numbers.get(i))
                                    || Math.abs(numbers.get(i) - other.numbers.get(i))
                                            <= Math.min(tolerance, other.tolerance));
        }

        String format() {
            return Stream.concat(Stream.of(call, status, tolerance), numbers.stream())
                    .map(String::valueOf)
                    .collect(Collectors.joining("\t"));
        }
    }

    private Transcript() {}

    /** Writes it to the file. */
    public static void main(String[] args) throws Exception {
        Binding binding = new Binding(Transcript.class.getClassLoader());
        Workspace workspace = new Workspace();
        JCublas.setLogLevel(LogLevel.LOG_QUIET);
        JCublas2.setLogLevel(LogLevel.LOG_QUIET);
        try (PrintWriter out = new PrintWriter(args[0], StandardCharsets.UTF_8)) {
            for (Library library : RandomCall.libraries()) {
                for (Function function : RandomCall.routinesOf(library)) {
                    write(library, function, binding, workspace, out);
                }
            }
        }
    }

    private static void write(Library library, Function function, Binding binding, Workspace workspace, PrintWriter out)
            throws Exception {
        for (int seed = 0; seed < SEEDS; seed++) {
            List<Map<String, Integer>> cases = new ArrayList<>(EdgeCases.of(function));
            if (seed == 0) {
                cases.addAll(EdgeCases.whenEmpty(function));
            }
            // The 64-bit forms get the odd values once.
            for (Map<String, Integer> forced :
                    seed > 0 && function.name().contains("_64") ? cases.subList(0, 1) : cases) {
                RandomCall call = new RandomCall(library, function, workspace, seed).forcing(forced);
                RandomCall.Result result = call.runOn(binding, true);
                String name = library.legacy().type().simpleName() + "." + function.name();
                out.println(line(name + " " + seed + " " + call.numbers() + " " + forced, function, call, result)
                        .format());
            }
        }
    }

    private static Line line(String name, Function function, RandomCall call, RandomCall.Result result) {
        List<Double> numbers = new ArrayList<>(function.result() == null ? List.of() : numbersIn(result.returned()));
        double magnitude = 1;
        for (int position = 0; position < function.parameters().size(); position++) {
            Parameter parameter = function.parameters().get(position);
            boolean whole = parameter.name().matches(RandomCall.WHOLE_NUMBERS)
                    || (parameter.name().equals("result") && function.name().startsWith("cublasI"));
            int bytes = whole ? 0 : call.realBytes();
            if (parameter.kind() == Kind.DEVICE) {
                double[] change = change(
                        Workspace.region(call.image(), position), Workspace.region(result.device(), position), bytes);
                numbers.add(change[0]);
                magnitude += change[1];
            } else if (parameter.isOut()) {
                numbers.addAll(onHost(result.host().get(parameter.name()), bytes));
            }
        }
        return new Line(name, result.status(), magnitude * (call.realBytes() == Float.BYTES ? 1e-4 : 1e-11), numbers);
    }

    /** The changes, each weighted by its place so that a misplaced one shows, and the sum of their sizes. */
    private static double[] change(ByteBuffer before, ByteBuffer after, int realBytes) {
        double[] sums = new double[2];
        int step = Math.max(realBytes, Integer.BYTES);
        for (int at = before.equals(after) ? after.limit() : 0; at < after.limit(); at += step) {
            double from = read(before, at, realBytes);
            double to = read(after, at, realBytes);
            if (Double.compare(from, to) != 0) {
                sums[0] += (to - from) * Math.cos(at);
                sums[1] += Math.abs(to);
            }
        }
        return sums;
    }

    private static List<Double> onHost(String content, int realBytes) {
        if (content.startsWith("[")) {
            return numbersIn(content);
        }
        ByteBuffer bytes = ByteBuffer.wrap(HexFormat.of().parseHex(content)).order(ByteOrder.nativeOrder());
        return IntStream.range(0, realBytes == 0 ? 1 : HOST_NUMBERS)
                .mapToObj(i -> read(bytes, i * realBytes, realBytes))
                .toList();
    }

    /** Reads an int where the bytes of a real number are 0. */
    private static double read(ByteBuffer memory, int at, int realBytes) {
        return switch (realBytes) {
            case Float.BYTES -> memory.getFloat(at);
            case Double.BYTES -> memory.getDouble(at);
            default -> (double) memory.getInt(at);
        };
    }

    private static List<Double> numbersIn(String text) {
        return Pattern.compile("NaN|-?[\\d.]+(E-?\\d+)?")
                .matcher(text)
                .results()
                .map(number -> Double.valueOf(number.group()))
                .toList();
    }
}

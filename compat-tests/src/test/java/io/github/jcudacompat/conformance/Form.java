package io.github.jcudacompat.conformance;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * One or a few instructions of a {@link FormTable}, and the kernel that runs them once for each case.
 *
 * @param error how far an approximation may be off, or nothing
 */
record Form(String code, List<Operand> inputs, List<Operand> outputs, String error) {
    /** The bytes of memory that a thread has to itself in each space. */
    static final int CELL = 32;

    private static final String INPUTS = "abce";
    private static final Pattern OPERAND =
            Pattern.compile("(?<![\\w.%])([abcedpqrst])(?::(\\w+))?(?:\\(([^)]+)\\))?(?![\\w.])");
    private static final Pattern TYPE = Pattern.compile("\\.(" + ValueType.NAMES + ")\\b");
    private static final Pattern ADDRESS = Pattern.compile("\\[(any)?(?i)(global|shared|local)");

    record Operand(String name, ValueType type, String domain) {}

    static Form parse(String line) {
        String[] parts = line.split(" +~ ");
        Map<String, Operand> operands = new TreeMap<>();
        for (String instruction : parts[0].split(";")) {
            String last = TYPE.matcher(instruction)
                    .results()
                    .map(type -> type.group(1))
                    .reduce("", (a, b) -> b);
            for (MatchResult operand : OPERAND.matcher(instruction).results().toList()) {
                String implied = "pq".contains(operand.group(1)) ? "pred" : last;
                String type = operand.group(2) == null ? implied : operand.group(2);
                String domain = operand.group(3) == null ? "" : operand.group(3);
                operands.computeIfAbsent(operand.group(1), name -> new Operand(name, ValueType.of(type), domain));
            }
        }
        List<Operand> outputs = new ArrayList<>(operands.values());
        List<Operand> inputs = outputs.stream()
                .filter(operand -> INPUTS.contains(operand.name()))
                .toList();
        outputs.removeAll(inputs);
        return new Form(parts[0], inputs, outputs, parts.length > 1 ? parts[1] : "");
    }

    /** A kernel that takes the columns of inputs and of outputs, with 8 bytes for each value, and the global cells. */
    String kernel(String name, int cases) {
        StringBuilder text = new StringBuilder("""
                .visible .entry %s(.param .u64 inputs, .param .u64 outputs, .param .u64 cells) {
                .reg .b32 %%i, %%thread;
                .reg .b64 %%in, %%out;
                mov.u32 %%i, %%ctaid.x; mov.u32 %%thread, %%tid.x; mad.lo.u32 %%i, %%i, %d, %%thread;
                ld.param.u64 %%in, [inputs]; mad.wide.u32 %%in, %%i, 8, %%in;
                ld.param.u64 %%out, [outputs]; mad.wide.u32 %%out, %%i, 8, %%out;
                """.formatted(name, FormInputs.BLOCK));
        Matcher address = ADDRESS.matcher(code);
        if (address.find()) {
            text.append(cell(address.group(2).toLowerCase(Locale.ROOT), address.group(1) != null));
        }
        for (int i = 0; i < inputs.size(); i++) {
            text.append(load(inputs.get(i), "[%in+" + i * cases * Long.BYTES + "]"));
        }
        outputs.forEach(output -> text.append(declare(output)));
        String instructions = OPERAND.matcher(code).replaceAll("%$1").replaceAll("\\.any[A-Z]\\w+", "");
        text.append(ADDRESS.matcher(instructions).replaceAll("[%cell")).append(";\n");
        for (int i = 0; i < outputs.size(); i++) {
            text.append(store(outputs.get(i), "[%out+" + i * cases * Long.BYTES + "]"));
        }
        return text.append("ret;\n}\n").toString();
    }

    boolean agree(ValueType type, long expected, long actual) {
        if (expected == actual || !type.isFloat()) {
            return expected == actual;
        }
        for (int i = 0; i < type.lanes(); i++) {
            if (!lanesAgree(type, type.lane(expected, i), type.lane(actual, i))) {
                return false;
            }
        }
        return true;
    }

    private boolean lanesAgree(ValueType type, long expected, long actual) {
        double wanted = type.toDouble(expected);
        double found = type.toDouble(actual);
        if (Double.isNaN(wanted) || Double.isNaN(found)) {
            return Double.isNaN(wanted) && Double.isNaN(found);
        }
        if (error.isEmpty() || wanted == found) {
            return expected == actual;
        }
        // The GPU is within the bound of the true value, and a result that is rounded from that within half an ulp.
        double ulp = type.ulp(expected);
        for (String bound : error.split(" or ")) {
            String[] words = bound.split(" ");
            double amount = words[0].startsWith("2^")
                    ? Math.pow(2, Double.parseDouble(words[0].substring(2)))
                    : Double.parseDouble(words[0]);
            double unit = Map.of("ulp", ulp, "relative", Math.abs(wanted), "absolute", 1.0)
                    .get(words[1]);
            if (Double.isFinite(wanted) && Math.abs(wanted - found) <= amount * unit + ulp / 2) {
                return true;
            }
        }
        return false;
    }

    private static String cell(String space, boolean generic) {
        String address = switch (space) {
            case "global" -> "ld.param.u64 %cell, [cells]; mad.wide.u32 %cell, %i, " + CELL + ", %cell;";
            case "shared" ->
                ".shared .align 16 .b8 memory[" + CELL * FormInputs.BLOCK + "];\n"
                        + "mov.u64 %cell, memory; mad.wide.u32 %cell, %thread, " + CELL + ", %cell;";
            default -> ".local .align 16 .b8 memory[" + CELL + "];\nmov.u64 %cell, memory;";
        };
        return ".reg .b64 %cell;\n" + address + (generic ? " cvta." + space + ".u64 %cell, %cell;\n" : "\n");
    }

    private static String declare(Operand operand) {
        return ".reg ." + operand.type().registerType() + " %" + operand.name() + ";\n";
    }

    private static String load(Operand operand, String address) {
        String register = "%" + operand.name();
        return declare(operand)
                + (operand.type().isPredicate()
                        ? "ld.global.u32 %i, " + address + "; setp.ne.u32 " + register + ", %i, 0;\n"
                        : "ld.global." + operand.type().registerType() + " " + register + ", " + address + ";\n");
    }

    private static String store(Operand operand, String address) {
        String register = "%" + operand.name();
        return operand.type().isPredicate()
                ? "selp.u32 %i, 1, 0, " + register + "; st.global.u8 " + address + ", %i;\n"
                : "st.global." + operand.type().registerType() + " " + address + ", " + register + ";\n";
    }
}

package jcuda.compat.ptx.internal;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/** Damages valid PTX a little, so that much of it gets past the parser. The same seed gives the same text. */
final class Mutations {
    /** A modifier is a token of its own here, and so is the blank space between tokens. */
    private static final Pattern TOKEN = Pattern.compile("[.%]?[\\w$]+|\\s+|.");

    private static final Pattern COMMENT = Pattern.compile("//.*");
    private static final int MOST_CHANGES = 3;

    /** What the samples lack. */
    private static final String EXTRA_TOKENS = """
            0 31 32 33 63 64 255 65536 0x7fffffff 0x80000000 4294967295 4294967296 0x7fffffffffffffff
            0x8000000000000000 0xffffffffffffffff 99999999999999999999 1e999 0f7FC00000 0dFFF0000000000000 0x 09
            .b8 .s8 .u16 .s64 .b128 .bf16 .bf16x2 .s16x2 .tf32 .texref .v8 .rm .rp .rna .rni .relu .NaN .noftz .full
            .and .or .exch .inc .dec .min .up .bfly .idx .all .uni .arrive .clamp .shiftamt .acquire .relaxed .alias
            %clock64 %lanemask_lt %nctaid %warpid %dynamic_smem_size _ tex abs neg not cnot sub subc madc mul24 sad
            max rcp sqrt rsqrt sin lg2 tanh clz brev bfind fns szext bmsk dp4a redux elect ldu cp fence nanosleep
            " / ~ ^ & ' # \\
            """;

    private final List<String> samples;
    private final List<String> lines;
    private final List<String> tokens;
    private final Map<String, List<String>> tokensByKind = new HashMap<>();

    Mutations(List<String> validPtx) {
        samples = validPtx.stream()
                .map(text -> COMMENT.matcher(text).replaceAll(""))
                .toList();
        lines = samples.stream().flatMap(String::lines).toList();
        tokens = tokensOf(String.join("\n", samples) + EXTRA_TOKENS).stream()
                .filter(token -> !token.isBlank())
                .distinct()
                .toList();
        tokens.forEach(token -> tokensByKind
                .computeIfAbsent(kindOf(token), kind -> new ArrayList<>())
                .add(token));
    }

    String of(long seed) {
        SplittableRandom random = new SplittableRandom(seed);
        String text = any(samples, random);
        for (int changes = 1 + random.nextInt(MOST_CHANGES); changes > 0; changes--) {
            text = switch (random.nextInt(8)) {
                case 0 -> changeByte(text, random);
                case 1, 2, 3 -> changeLine(text, random);
                default -> changeToken(text, random);
            };
        }
        return text;
    }

    private static String changeByte(String text, SplittableRandom random) {
        int at = random.nextInt(text.length());
        String rest = random.nextInt(4) == 0 ? "" : text.substring(at + random.nextInt(2));
        return text.substring(0, at) + (char) random.nextInt(256) + rest;
    }

    private String changeLine(String text, SplittableRandom random) {
        List<String> changed = new ArrayList<>(text.lines().toList());
        int at = random.nextInt(changed.size());
        switch (random.nextInt(4)) {
            case 0 -> changed.set(at, "");
            case 1 -> changed.add(at, any(changed, random));
            case 2 -> changed.add(at, any(lines, random));
            default -> Collections.swap(changed, at, random.nextInt(changed.size()));
        }
        return String.join("\n", changed) + "\n";
    }

    private String changeToken(String text, SplittableRandom random) {
        List<String> changed = new ArrayList<>(tokensOf(text));
        int at = random.nextInt(changed.size());
        String token = changed.get(at);
        changed.set(
                at,
                switch (random.nextInt(8)) {
                    case 0 -> " ";
                    case 1 -> any(tokens, random);
                    case 2 -> token + any(tokens, random);
                    default -> any(tokensByKind.getOrDefault(kindOf(token), List.of(token)), random);
                });
        return String.join("", changed);
    }

    private static String kindOf(String token) {
        if (token.matches("\\.(pred|b?[bsuf]\\d+(x2)?)")) {
            return "type";
        } else if (Character.isDigit(token.charAt(0))) {
            return "number";
        } else if (Character.isLetter(token.charAt(0))) {
            return "word";
        }
        return token.isBlank() ? "blank" : token.length() > 1 ? token.substring(0, 1) : "punctuation";
    }

    private static List<String> tokensOf(String text) {
        return TOKEN.matcher(text).results().map(MatchResult::group).toList();
    }

    private static String any(List<String> choices, SplittableRandom random) {
        return choices.get(random.nextInt(choices.size()));
    }
}

package jcuda.compat.internal.kernel.signature;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import jcuda.compat.internal.kernel.signature.DeclaredType.Category;

/** The kernels of a text of PTX, with their {@code .param} lists. It keeps none of their code. */
public final class PtxEntries {
    public static final PtxEntries NONE = new PtxEntries(Map.of());

    private static final String ENTRY = ".entry";

    /** Compiled apart, because loading a module through the legacy API needs none of them. */
    private static final class Patterns {
        static final Pattern COMMENT = Pattern.compile("//.*|/\\*(?s:.*?)\\*/");
        static final Pattern TYPE = Pattern.compile("\\.([usfb])(8|16|32|64)\\b");
    }

    private final Map<String, String> listsByName;

    private PtxEntries(Map<String, String> listsByName) {
        this.listsByName = listsByName;
    }

    /** A kernel that seems to have two different lists, as when one lies in a comment, is left out. */
    public static PtxEntries of(String ptx) {
        Map<String, String> lists = new HashMap<>();
        List<String> ambiguous = new ArrayList<>();
        for (int at = ptx.indexOf(ENTRY); at >= 0; at = ptx.indexOf(ENTRY, at)) {
            int name = at + ENTRY.length();
            int open = firstOf("({;", ptx, name);
            at = ptx.startsWith("(", open) ? firstOf(")", ptx, open) : open;
            String symbol = ptx.substring(name, open).strip();
            String list = at > open ? ptx.substring(open + 1, at) : "";
            if (!lists.computeIfAbsent(symbol, first -> list).equals(list)) {
                ambiguous.add(symbol);
            }
        }
        ambiguous.forEach(lists::remove);
        return new PtxEntries(lists);
    }

    public Set<String> symbols() {
        return listsByName.keySet();
    }

    public Optional<List<DeclaredType>> parametersOf(String symbol) {
        return Optional.ofNullable(listsByName.get(symbol))
                .map(list -> Patterns.COMMENT.matcher(list).replaceAll(" "))
                .map(list -> list.isBlank()
                        ? List.of()
                        : List.of(list.split(",", -1)).stream()
                                .map(PtxEntries::typeOf)
                                .toList());
    }

    private static DeclaredType typeOf(String declaration) {
        Matcher type = Patterns.TYPE.matcher(declaration);
        if (declaration.contains("[")) {
            return DeclaredType.withoutTarget("struct", Category.OTHER, 0);
        } else if (!type.find()) {
            return DeclaredType.UNKNOWN;
        }
        int bytes = Integer.parseInt(type.group(2)) / Byte.SIZE;
        if (declaration.contains(".ptr")) {
            return DeclaredType.withoutTarget("pointer", Category.POINTER, bytes);
        }
        // Bits may be anything, and Java has no floating type of 16 bits.
        Category category = switch (type.group(1)) {
            case "u", "s" -> Category.INTEGER;
            case "f" -> bytes >= Float.BYTES ? Category.FLOATING : Category.UNKNOWN;
            default -> Category.UNKNOWN;
        };
        return DeclaredType.withoutTarget(type.group(), category, bytes);
    }

    private static int firstOf(String characters, String text, int from) {
        int at = from;
        while (at < text.length() && characters.indexOf(text.charAt(at)) < 0) {
            at++;
        }
        return at;
    }
}

package io.github.jcudacompat.generator.table;

import io.github.jcudacompat.generator.model.Majors;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import javax.lang.model.SourceVersion;

/**
 * The words of a row: plain words, {@code key=value} and {@code key="a value"}. A parser takes out those it knows, and
 * whatever is left is a mistake.
 */
final class Words {
    private static final Pattern WORD = Pattern.compile("(?:[^\\s\"]|\"[^\"]*\")+");

    private final Row row;
    private final List<String> left;

    Words(Row row, String text) {
        this.row = row;
        this.left = new ArrayList<>(
                WORD.matcher(text).results().map(MatchResult::group).toList());
    }

    Words(Row row) {
        this(row, row.text());
    }

    String next(String what) {
        if (left.isEmpty()) {
            throw row.error("expected " + what);
        }
        return left.remove(0);
    }

    boolean flag(String name) {
        return left.remove(name);
    }

    Optional<String> option(String key) {
        Optional<String> word =
                left.stream().filter(each -> each.startsWith(key + "=")).findFirst();
        word.ifPresent(left::remove);
        return word.map(each -> each.substring(key.length() + 1).replace("\"", ""));
    }

    String required(String key) {
        return option(key).orElseThrow(() -> row.error("expected " + key + "=..."));
    }

    OptionalInt number(String key) {
        Optional<String> digits = option(key);
        if (digits.isPresent() && !digits.get().matches("\\d{1,9}")) {
            throw row.error(key + " takes a number, not " + digits.get());
        }
        return digits.stream().mapToInt(Integer::parseInt).findAny();
    }

    /** Takes an option whose value lists several things with commas between them. It may be repeated. */
    List<String> list(String key) {
        List<String> all = new ArrayList<>();
        for (Optional<String> text = option(key); text.isPresent(); text = option(key)) {
            all.addAll(List.of(text.get().split(",", -1)));
        }
        return all;
    }

    Majors majors() {
        return new Majors(number("since").orElse(0), number("until").orElse(Integer.MAX_VALUE));
    }

    /** Takes what is left, which must be one or more names. */
    List<String> names() {
        List<String> names = left.stream().filter(SourceVersion::isIdentifier).toList();
        left.removeAll(names);
        end();
        if (names.isEmpty()) {
            throw row.error("expected a name");
        }
        return names;
    }

    void end() {
        if (!left.isEmpty()) {
            throw row.error("unknown word " + left.get(0));
        }
    }
}

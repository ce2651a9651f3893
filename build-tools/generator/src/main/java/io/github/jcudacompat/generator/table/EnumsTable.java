package io.github.jcudacompat.generator.table;

import com.palantir.javapoet.ClassName;
import io.github.jcudacompat.generator.model.ConstantGroup;
import io.github.jcudacompat.generator.model.ConstantGroup.Constant;
import io.github.jcudacompat.generator.model.FacadeEnum;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.OptionalInt;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Reads an {@code .enums} table, which picks the facade's enums out of the constants. */
final class EnumsTable {
    /** A word, a size such as 8X2 or 3D, an acronym such as RDMA or L2, or a number. */
    private static final Pattern WORD =
            Pattern.compile("[A-Z][a-z]+|\\d+X\\d+|\\d+[DH](?![a-z])|[A-Z]+\\d*(?![a-z])|\\d+");

    private static final String LEFT_OUT = "-";

    private EnumsTable() {}

    static List<FacadeEnum> read(List<Row> rows, List<ConstantGroup> groups) {
        Words heading = TableReader.heading(rows, "package");
        String packageName = heading.next("a package name");
        heading.end();
        return Faults.readEach(rows.subList(1, rows.size()), row -> List.of(facadeEnum(packageName, row, groups)));
    }

    private static FacadeEnum facadeEnum(String packageName, Row row, List<ConstantGroup> groups) {
        Words words = new Words(row);
        boolean flags = words.flag("flags");
        OptionalInt mask = words.number("mask");
        ClassName type = ClassName.get(packageName, words.next("the enum's name"));
        String source = words.next("the class of its constants");
        String prefix = words.next("the prefix of their names");
        words.end();
        ConstantGroup group = groups.stream()
                .filter(each -> each.type().simpleName().equals(source))
                .findFirst()
                .orElseThrow(() -> row.error("unknown class " + source));
        Map<String, String> exceptions = exceptions(row, group);
        List<FacadeEnum.Member> members = new ArrayList<>();
        for (Constant constant : group.constants()) {
            String name = exceptions.getOrDefault(constant.name(), derivedName(constant, prefix));
            if (!name.equals(LEFT_OUT) && !(flags && constant.isZero())) {
                members.add(new FacadeEnum.Member(name, constant));
            }
        }
        return new FacadeEnum(
                type,
                row.doc().isEmpty() ? group.doc() : row.doc(),
                group.type(),
                flags,
                mask,
                group.deprecated(),
                members);
    }

    /** The indented lines, each of which gives a constant a name or leaves it out. */
    private static Map<String, String> exceptions(Row row, ConstantGroup group) {
        Map<String, String> names = new HashMap<>();
        for (Row member : row.members()) {
            Words words = new Words(member);
            String name = words.next("a name, or -");
            for (String legacy : words.names()) {
                if (group.constants().stream()
                        .noneMatch(constant -> constant.name().equals(legacy))) {
                    throw member.error(group.type().simpleName() + " has no " + legacy);
                }
                names.put(legacy, name);
            }
        }
        return names;
    }

    private static String derivedName(Constant constant, String prefix) {
        if (!constant.name().startsWith(prefix) || constant.handle() != null) {
            return LEFT_OUT;
        }
        String rest = constant.name().substring(prefix.length());
        return prefix.endsWith("_")
                ? rest
                : WORD.matcher(rest)
                        .results()
                        .map(word -> word.group().toUpperCase(Locale.ROOT))
                        .collect(Collectors.joining("_"));
    }
}

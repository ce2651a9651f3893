package io.github.jcudacompat.generator.table;

import com.palantir.javapoet.ClassName;
import io.github.jcudacompat.generator.model.Field;
import io.github.jcudacompat.generator.model.Handle;
import io.github.jcudacompat.generator.model.Kind;
import io.github.jcudacompat.generator.model.Majors;
import io.github.jcudacompat.generator.model.Struct;
import io.github.jcudacompat.generator.model.Type;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Reads the {@code .types} tables: handles, callbacks and structs. */
final class TypesTable {
    private final TypeScope scope;
    private final List<Handle> handles = new ArrayList<>();
    private final List<Struct> structs = new ArrayList<>();

    TypesTable(TypeScope scope) {
        this.scope = scope;
    }

    List<Handle> handles() {
        return handles;
    }

    List<Struct> structs() {
        return structs;
    }

    void read(List<Row> rows) {
        Words heading = TableReader.heading(rows, "package");
        String packageName = heading.next("a package name");
        Optional<ClassName> layouts = heading.option("layouts").map(TypeScope::className);
        heading.end();
        for (Row row : rows.subList(1, rows.size())) {
            Words words = new Words(row);
            String keyword = words.next("a keyword");
            String name = words.next("a class name");
            ClassName type = ClassName.get(packageName, name);
            switch (keyword) {
                case "import" -> scope.declare(Kind.HANDLE, TypeScope.className(name));
                case "callback" -> scope.declare(Kind.CALLBACK, type);
                case "handle" -> addHandle(type, row, words);
                case "struct" ->
                    addStruct(type, layouts.orElseThrow(() -> row.error("structs need layouts=...")), row, words);
                default -> throw row.error("expected handle, struct, callback or import, not " + keyword);
            }
            words.end();
        }
    }

    private void addHandle(ClassName type, Row row, Words words) {
        ClassName twin = words.option("twin").map(TypeScope::className).orElse(null);
        handles.add(new Handle(type, row.doc(), twin, words.flag("decimal")));
        scope.declare(Kind.HANDLE, type);
    }

    private void addStruct(ClassName type, ClassName layouts, Row row, Words words) {
        Struct struct = new Struct(
                type,
                row.doc(),
                layouts,
                words.flag("java-only") ? null : words.option("c").orElse(type.simpleName()),
                words.number("size", 0),
                row.members().stream().flatMap(member -> fields(type, member)).toList(),
                words.flag("internal") ? null : legacy(type, row, words));
        structs.add(struct);
        scope.declare(struct);
    }

    private static Struct.Legacy legacy(ClassName type, Row row, Words words) {
        String style = words.option("text").orElse("fields");
        Struct.Text text = Arrays.stream(Struct.Text.values())
                .filter(each -> each.name().equalsIgnoreCase(style))
                .findFirst()
                .orElseThrow(() -> row.error("unknown text style " + style));
        List<String> constructors = new ArrayList<>();
        if (words.flag("int-constructor")) {
            constructors.add("int");
        }
        if (words.flag("constructor")) {
            constructors.add("long");
        }
        return new Struct.Legacy(
                constructors,
                words.flag("handle"),
                text,
                words.option("label").orElse(type.simpleName()),
                words.option("title").orElse(null),
                words.flag("deprecated"));
    }

    private Stream<Field> fields(ClassName owner, Row row) {
        Words words = new Words(row);
        Type type = scope.resolve(row, words.next("a type"));
        boolean javaOnly = words.flag("java-only");
        Optional<String> member = words.option("c");
        Majors majors = words.majors();
        String when = words.option("when").orElse(null);
        String initial = words.option("initial").orElse(null);
        Optional<String> label = words.option("label");
        int times = words.number("printed", 1);
        ClassName constants = words.option("enum").map(owner::peerClass).orElse(null);
        boolean hidden = words.flag("hidden");
        boolean deprecated = words.flag("deprecated");
        return words.names().stream()
                .map(name -> new Field(
                        name,
                        type,
                        javaOnly ? null : member.orElse(name),
                        majors,
                        when,
                        initial,
                        new Field.Printing(label.orElse(name), times, constants),
                        hidden,
                        deprecated));
    }
}

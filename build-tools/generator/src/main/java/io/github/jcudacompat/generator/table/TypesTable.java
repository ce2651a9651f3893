package io.github.jcudacompat.generator.table;

import com.palantir.javapoet.ArrayTypeName;
import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.TypeName;
import io.github.jcudacompat.generator.model.Converter;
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
import java.util.OptionalInt;
import java.util.stream.Stream;

/**
 * Reads the {@code .types} tables: handles, structs, and the names of hand-written classes.
 *
 * <p>These options reproduce JCuda's constructors and texts:
 *
 * <ul>
 *   <li>{@code constructor}: a struct has one of all fields. {@code int-constructor} takes int for long.
 *   <li>{@code old-constructor}: it has a deprecated one of the fields that are not final.
 *   <li>{@code text=}: the style of {@code toString}, one of {@code Struct.Text}.
 *   <li>{@code title=}: the heading of {@code toFormattedString}.
 *   <li>{@code label=}: the name of a struct or a field in the text, if that is not its name in C.
 *   <li>{@code enum=}: the class that names a field's value. {@code shown=} is an expression for its text.
 *   <li>{@code unprinted}: the text leaves the field out. {@code also=} prints another once more after it.
 *   <li>{@code decimal}: a handle prints its value in decimal.
 * </ul>
 */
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
        Faults.forEach(rows.subList(1, rows.size()), row -> {
            Words words = new Words(row);
            String keyword = words.next("a keyword");
            String name = words.next("a class name");
            ClassName type = ClassName.get(packageName, name);
            switch (keyword) {
                case "import" -> scope.declare(Kind.HANDLE, TypeScope.className(name));
                case "class" -> scope.declare(Kind.CLASS, type);
                case "pointer" -> scope.declare(Kind.DEVICE, type);
                case "converter" ->
                    scope.declare(
                            name,
                            new Converter(
                                    words.required("class"), javaType(words.required("java")), words.flag("int")));
                case "handle" -> addHandle(type, row, words);
                case "struct" ->
                    addStruct(type, layouts.orElseThrow(() -> row.error("structs need layouts=...")), row, words);
                default ->
                    throw row.error("expected handle, struct, class, pointer, converter or import, not " + keyword);
            }
            words.end();
        });
    }

    private void addHandle(ClassName type, Row row, Words words) {
        ClassName twin = words.option("twin").map(TypeScope::className).orElse(null);
        ClassName readOnly = words.option("const").map(type::peerClass).orElse(null);
        handles.add(new Handle(type, row.doc(), twin, null, readOnly, words.flag("decimal"), words.flag("deprecated")));
        if (readOnly != null) {
            String doc = "The same object as a {@link " + type.simpleName() + "}, for the functions that only read it.";
            handles.add(new Handle(readOnly, doc, null, type, null, false, false));
            scope.declareHandle(Kind.HANDLE, readOnly, false);
        }
        scope.declareHandle(words.flag("ordinal") ? Kind.ORDINAL : Kind.HANDLE, type, words.flag("keeps-stream"));
    }

    private static TypeName javaType(String name) {
        if (name.endsWith("[]")) {
            return ArrayTypeName.of(javaType(name.substring(0, name.length() - "[]".length())));
        }
        return switch (name) {
            case "int" -> TypeName.INT;
            case "long" -> TypeName.LONG;
            default -> TypeScope.className(name);
        };
    }

    private void addStruct(ClassName type, ClassName layouts, Row row, Words words) {
        List<Field> fields =
                row.members().stream().flatMap(member -> fields(type, member)).toList();
        Struct struct = new Struct(
                row.place(),
                type,
                row.doc(),
                layouts,
                words.flag("java-only") ? null : words.option("c").orElse(type.simpleName()),
                words.number("size").orElse(0),
                fields,
                words.flag("internal") ? null : legacy(type, fields, row, words));
        structs.add(struct);
        scope.declare(struct);
    }

    private static Struct.Legacy legacy(ClassName type, List<Field> fields, Row row, Words words) {
        String style = words.option("text").orElse("fields");
        Struct.Text text = Arrays.stream(Struct.Text.values())
                .filter(each -> each.name().equalsIgnoreCase(style))
                .findFirst()
                .orElseThrow(() -> row.error("unknown text style " + style));
        return new Struct.Legacy(
                constructors(fields, words),
                words.flag("handle"),
                words.flag("borrowed"),
                text,
                words.option("label").orElse(type.simpleName()),
                words.option("title").orElse(null),
                words.flag("deprecated"));
    }

    private static List<Struct.Constructor> constructors(List<Field> fields, Words words) {
        List<Struct.Constructor> constructors = new ArrayList<>();
        if (words.flag("int-constructor")) {
            constructors.add(new Struct.Constructor(fields, true, false));
        }
        if (words.flag("constructor")) {
            constructors.add(new Struct.Constructor(fields, false, false));
        }
        if (words.flag("old-constructor")) {
            List<Field> assignable = fields.stream()
                    .filter(field -> field.access() != Field.Access.FINAL)
                    .toList();
            constructors.add(new Struct.Constructor(assignable, false, true));
        }
        return constructors;
    }

    private Stream<Field> fields(ClassName owner, Row row) {
        Words words = new Words(row);
        Type type = scope.resolve(row, words.next("a type"));
        boolean javaOnly = words.flag("java-only");
        Optional<String> member = words.option("c");
        OptionalInt at = words.number("at");
        Majors majors = words.majors();
        String when = words.option("when").orElse(null);
        String initial = words.option("initial").orElse(null);
        boolean unprinted = words.flag("unprinted");
        Optional<String> label = words.option("label").or(() -> member.map(path -> path.replaceAll(".*\\.", "")));
        ClassName constants = words.option("enum").map(owner::peerClass).orElse(null);
        String shown = words.option("shown").orElse(null);
        String also = words.option("also").orElse(null);
        Field.Access visible = words.flag("final") ? Field.Access.FINAL : Field.Access.PUBLIC;
        Field.Access access = words.flag("hidden") ? Field.Access.HIDDEN : visible;
        boolean deprecated = words.flag("deprecated");
        return words.names().stream()
                .map(name -> new Field(
                        name,
                        type,
                        javaOnly ? null : member.orElse(name),
                        at,
                        majors,
                        when,
                        initial,
                        unprinted ? null : new Field.Printing(label.orElse(name), constants, shown, also),
                        access,
                        deprecated));
    }
}

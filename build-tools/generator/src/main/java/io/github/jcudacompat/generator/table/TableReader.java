package io.github.jcudacompat.generator.table;

import io.github.jcudacompat.generator.model.ConstantGroup;
import io.github.jcudacompat.generator.model.FacadeEnum;
import io.github.jcudacompat.generator.model.Library;
import io.github.jcudacompat.generator.model.Tables;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Reads a module's folder of tables. */
public final class TableReader {
    private TableReader() {}

    public static Tables read(Path folder) throws IOException {
        TypeScope scope = new TypeScope();
        TypesTable types = new TypesTable(scope);
        Faults.forEach(tables(folder, ".types"), types::read);
        List<ConstantGroup> constants =
                Faults.readEach(tables(folder, ".constants"), rows -> ConstantsTable.read(rows, scope));
        List<Library> libraries =
                Faults.readEach(tables(folder, ".functions"), rows -> List.of(FunctionsTable.read(rows, scope)));
        List<FacadeEnum> enums = Faults.readEach(tables(folder, ".enums"), rows -> EnumsTable.read(rows, constants));
        return new Tables(constants, types.handles(), types.structs(), libraries, enums);
    }

    private static List<List<Row>> tables(Path folder, String ending) throws IOException {
        List<List<Row>> tables = new ArrayList<>();
        try (Stream<Path> files = Files.list(folder)) {
            for (Path file : files.filter(each -> each.toString().endsWith(ending))
                    .sorted()
                    .toList()) {
                List<Row> rows = Row.readAll(file);
                if (rows.isEmpty()) {
                    throw new TableException(file.getFileName() + ":1", "the table is empty");
                }
                tables.add(rows);
            }
        }
        return tables;
    }

    /** Starts on a table's first row, which has the given keyword and says where the generated code goes. */
    static Words heading(List<Row> rows, String keyword) {
        Row first = rows.get(0);
        Words words = new Words(first, first.joined());
        if (!words.flag(keyword)) {
            throw first.error("the table must start with a " + keyword + " row");
        }
        return words;
    }
}

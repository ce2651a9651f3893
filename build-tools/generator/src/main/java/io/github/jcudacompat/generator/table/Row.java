package io.github.jcudacompat.generator.table;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;

/**
 * An unindented line of a table, with the {@code ///} lines above it and the indented lines below.
 *
 * @param place the file and line, for errors
 */
record Row(String place, String doc, String text, List<Row> members) {
    static List<Row> readAll(Path file) throws IOException {
        List<Row> rows = new ArrayList<>();
        List<String> doc = new ArrayList<>();
        List<String> lines = Files.readAllLines(file);
        for (int i = 0; i < lines.size(); i++) {
            String line = lines.get(i);
            // In Javadoc, # names a member.
            String text = (line.strip().startsWith("///") ? line : line.replaceFirst("(^|\\s)#.*", "")).strip();
            if (text.startsWith("///")) {
                doc.add(text.substring(3).strip());
            } else if (!text.isEmpty()) {
                Row row = new Row(file.getFileName() + ":" + (i + 1), String.join(" ", doc), text, new ArrayList<>());
                doc.clear();
                if (!Character.isWhitespace(line.charAt(0))) {
                    rows.add(row);
                } else if (rows.isEmpty()) {
                    throw row.error("an indented line needs a row above it");
                } else {
                    rows.get(rows.size() - 1).members().add(row);
                }
            }
        }
        return rows;
    }

    /** The text with the indented lines appended, for rows that use them as continuation lines. */
    String joined() {
        return text + members.stream().map(member -> " " + member.text()).collect(Collectors.joining());
    }

    TableException error(String problem) {
        return new TableException(place, problem);
    }
}

package io.github.jcudacompat.generator.table;

import java.util.List;

/** One or more mistakes in the tables, each on a line that starts with its file and line. */
public final class TableException extends RuntimeException {
    private static final long serialVersionUID = 1;

    TableException(String place, String problem) {
        this(List.of(place + ": " + problem));
    }

    public TableException(List<String> mistakes) {
        super(String.join("\n", mistakes));
    }
}

package io.github.jcudacompat.generator.table;

/** A mistake in a table. The message starts with the file and line. */
public final class TableException extends RuntimeException {
    private static final long serialVersionUID = 1;

    TableException(String place, String problem) {
        super(place + ": " + problem);
    }
}

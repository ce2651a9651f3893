package io.github.jcudacompat.cli.internal.check;

/** An input that cannot be checked. The message names the file. */
final class UnreadableInput extends RuntimeException {
    private static final long serialVersionUID = 1;

    UnreadableInput(String file, String reason) {
        super("Cannot read " + file + ": " + reason);
    }
}

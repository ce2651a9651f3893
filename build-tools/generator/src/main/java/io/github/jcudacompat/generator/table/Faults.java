package io.github.jcudacompat.generator.table;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;

/** Goes on after a faulty row or table, so that one run reports them all. */
final class Faults {
    private Faults() {}

    static <T> void forEach(List<T> parts, Consumer<T> reader) {
        List<String> messages = new ArrayList<>();
        for (T part : parts) {
            try {
                reader.accept(part);
            } catch (TableException fault) {
                messages.add(fault.getMessage());
            }
        }
        if (!messages.isEmpty()) {
            throw new TableException(messages);
        }
    }

    static <T, R> List<R> readEach(List<T> parts, Function<T, List<R>> reader) {
        List<R> read = new ArrayList<>();
        forEach(parts, part -> read.addAll(reader.apply(part)));
        return read;
    }
}

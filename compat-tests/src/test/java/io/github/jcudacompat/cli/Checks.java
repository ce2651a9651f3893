package io.github.jcudacompat.cli;

import static org.junit.jupiter.api.Assertions.assertEquals;

import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import io.github.jcudacompat.cli.internal.check.CheckCommand;
import io.github.jcudacompat.kit.Finished;
import java.util.List;
import java.util.stream.Stream;
import picocli.CommandLine;

/** Runs {@code check} in this process. */
final class Checks {
    private Checks() {}

    static List<String> column(JsonObject report, String list, String key) {
        return report.getAsJsonArray(list).asList().stream()
                .map(row -> row.getAsJsonObject().get(key))
                .map((JsonElement cell) -> cell.isJsonArray() ? cell.toString() : cell.getAsString())
                .toList();
    }

    static JsonObject report(int status, Object... paths) {
        Finished run =
                check(Stream.concat(Stream.of("--json"), Stream.of(paths)).toArray());
        assertEquals(status, run.status(), run.out() + run.err());
        return JsonParser.parseString(run.out()).getAsJsonObject();
    }

    static Finished check(Object... arguments) {
        String[] words = Stream.of(arguments).map(String::valueOf).toArray(String[]::new);
        return Finished.here(() -> new CommandLine(new CheckCommand()).execute(words));
    }
}

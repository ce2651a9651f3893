package jcuda.compat.ptx.internal;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.stream.Stream;
import jcuda.compat.ptx.internal.source.PtxException;
import org.junit.jupiter.api.Test;

/** Whatever the text, it is refused with a log or it compiles. {@code -Djcuda.test.mutations=1000000} tries more. */
class FuzzTest {
    private static final int MUTATIONS = Integer.getInteger("jcuda.test.mutations", 1000);

    private final List<String> samples =
            Stream.of("arithmetic", "cooperation", "calls").map(FuzzTest::read).toList();

    @Test
    void theSamplesCompile() {
        samples.forEach(sample -> assertEquals(1, WholeCompilation.of(sample)));
    }

    @Test
    void damagedTextIsRefusedOrCompiles() {
        Mutations mutations = new Mutations(samples);
        int compiled = 0;
        int refused = 0;
        for (int seed = 0; seed < MUTATIONS; seed++) {
            String ptx = mutations.of(seed);
            try {
                compiled += WholeCompilation.of(ptx);
            } catch (PtxException | WholeCompilation.NoRoom e) {
                refused++;
            } catch (RuntimeException | Error e) {
                throw new AssertionError("Seed " + seed + " gave this PTX:\n" + ptx, e);
            }
        }
        assertTrue(Math.min(compiled, refused) > MUTATIONS / 10, compiled + " compiled, " + refused + " refused");
    }

    private static String read(String name) {
        try (InputStream in = FuzzTest.class.getResourceAsStream("fuzz/" + name + ".ptx")) {
            return new String(in.readAllBytes(), StandardCharsets.ISO_8859_1);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}

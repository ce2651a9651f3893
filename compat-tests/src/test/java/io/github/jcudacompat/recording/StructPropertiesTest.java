package io.github.jcudacompat.recording;

import static jcuda.compat.internal.link.Linkers.memory;
import static org.junit.jupiter.api.Assertions.assertEquals;

import io.github.jcudacompat.generator.model.Majors;
import io.github.jcudacompat.generator.model.Struct;
import io.github.jcudacompat.kit.Legacy;
import io.github.jcudacompat.kit.Project;
import io.github.jcudacompat.kit.recording.StructImage;
import java.lang.reflect.Method;
import java.nio.ByteBuffer;
import java.util.Random;
import jcuda.compat.internal.link.Frame;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.constraints.IntRange;

/** Any struct goes to native memory as C has it, stays inside its size, and comes back the same. */
class StructPropertiesTest {
    private static final int MARGIN = 64;

    @Property(tries = 1000, seed = "5")
    void roundTrip(@ForAll("structs") Struct struct, @ForAll long seed, @ForAll @IntRange(max = 3) int arm)
            throws Exception {
        Class<?> type = Class.forName(struct.type().reflectionName());
        Class<?> codec = Class.forName(struct.type().packageName() + ".Structs");
        Method write = codec.getDeclaredMethod("write", Frame.class, String.class, type, long.class);
        Method read = codec.getDeclaredMethod("read", long.class, type);
        write.setAccessible(true);
        read.setAccessible(true);
        StructImage image = new StructImage(struct, Majors.PRESENTED);
        Object value = image.randomise(Legacy.blank(type), new Random(seed));
        if (struct.fields().get(0).name().equals("resType")) {
            Legacy.set(value, "resType", arm);
        }
        ByteBuffer memory = ByteBuffer.allocateDirect(struct.bytes() + 2 * MARGIN);
        long address = memory().addressOf(memory) + MARGIN;

        try (Frame frame = Frame.open()) {
            write.invoke(null, frame, "test", value, address);
        }
        Object back = read.invoke(null, address, null);

        assertEquals(
                ByteBuffer.allocate(memory.capacity())
                        .put(MARGIN, image.of(value).array()),
                memory);
        assertEquals(image.of(value), image.of(back));
    }

    @Provide
    Arbitrary<Struct> structs() {
        return Arbitraries.of(Project.structs().stream()
                .filter(struct -> struct.cType() != null && struct.legacy() != null)
                .toList());
    }
}

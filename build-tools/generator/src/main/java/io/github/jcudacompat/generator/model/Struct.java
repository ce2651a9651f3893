package io.github.jcudacompat.generator.model;

import com.palantir.javapoet.ClassName;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A C struct, its legacy class, or both.
 *
 * @param place the file and line of its row
 * @param layouts the generated class that holds its offsets
 * @param cType its name in C, or null if it never reaches C
 * @param reservedBytes its largest size in any CUDA version, where reserved members make that more than its fields need
 * @param legacy how its legacy class looks, or null if it has none
 */
public record Struct(
        String place,
        ClassName type,
        String doc,
        ClassName layouts,
        @Nullable String cType,
        int reservedBytes,
        List<Field> fields,
        @Nullable Legacy legacy) {

    /**
     * The shape of a struct's legacy class.
     *
     * @param borrowed whether the objects in its fields are the caller's own, which reading it back must not change
     * @param title the first line of {@code toFormattedString}, if it has that method
     */
    public record Legacy(
            List<Constructor> constructors,
            boolean handle,
            boolean borrowed,
            Text text,
            String label,
            @Nullable String title,
            boolean deprecated) {}

    /**
     * A constructor that fills fields.
     *
     * @param narrow whether it takes {@code int} for {@code long}
     */
    public record Constructor(List<Field> fields, boolean narrow, boolean deprecated) {}

    /** The styles of {@code toString} that upstream's structs have. */
    public enum Text {
        /** {@code label[a=1,b=2]}. */
        FIELDS,
        /** {@code label[a=1,b=2,]}. */
        TRAILING,
        /** {@code label[1]}. */
        BARE,
        /** Declared, but the same as {@code Object}'s. */
        IDENTITY,
        /** Not declared. */
        NONE
    }

    /** The offset of every field that C has in the given major version, in order. */
    public Map<Field, Integer> offsets(int major) {
        Map<Field, Integer> offsets = new LinkedHashMap<>();
        int end = 0;
        int unionStart = -1;
        String arm = null;
        for (Field field : fields) {
            if (field.member() == null || !field.majors().include(major)) {
                continue;
            }
            if (field.when() != null && !field.when().equals(arm)) {
                // CUDA's unions all hold a pointer, so they start at a multiple of its size.
                unionStart = unionStart < 0 ? alignUp(end, Long.BYTES) : unionStart;
                end = unionStart;
                arm = field.when();
            }
            int offset = field.at().orElse(alignUp(end, field.alignment()));
            offsets.put(field, offset);
            end = offset + field.bytes();
        }
        return offsets;
    }

    /** The size to allocate, which is enough forevery CUDA version. */
    public int bytes() {
        int end = offsets(Majors.PRESENTED).entrySet().stream()
                .mapToInt(entry -> entry.getValue() + entry.getKey().bytes())
                .max()
                .orElse(0);
        return Math.max(reservedBytes, alignUp(end, alignment()));
    }

    int alignment() {
        return fields.stream().mapToInt(Field::alignment).max().orElse(1);
    }

    private static int alignUp(int offset, int alignment) {
        return (offset + alignment - 1) / alignment * alignment;
    }
}

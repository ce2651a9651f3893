package io.github.jcudacompat.kit.recording;

import io.github.jcudacompat.generator.model.Field;
import io.github.jcudacompat.generator.model.Struct;
import io.github.jcudacompat.kit.Legacy;
import java.lang.reflect.Array;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Random;
import java.util.stream.IntStream;
import jcuda.Pointer;

/** Lays a legacy struct out as C has it, by reflection and apart from the generated code under test. */
public record StructImage(Struct struct, int major) {
    public ByteBuffer of(Object value) {
        ByteBuffer image = ByteBuffer.allocate(struct.bytes()).order(ByteOrder.nativeOrder());
        struct.offsets(major).forEach((field, offset) -> {
            if (isInUse(field, value)) {
                put(image.position(offset), field, Legacy.get(value, field.name()));
            }
        });
        return image.rewind();
    }

    /** Gives every field a random value. Those of a union's first arm would prove least, so it picks the last. */
    public <T> T randomise(T value, Random random) {
        for (Field field : struct.offsets(major).keySet()) {
            Object present = Legacy.get(value, field.name());
            if (field.isArray()) {
                IntStream.range(0, field.length()).forEach(i -> Array.setByte(present, i, (byte) random.nextInt()));
            } else {
                Legacy.set(value, field.name(), field.name().equals("resType") ? (Object) 3 : sample(field, random));
            }
        }
        return value;
    }

    public static void putNumber(ByteBuffer image, Object number) {
        switch (number.getClass().getSimpleName()) {
            case "Byte" -> image.put((byte) number);
            case "Short" -> image.putShort((short) number);
            case "Integer" -> image.putInt((int) number);
            case "Float" -> image.putFloat((float) number);
            case "Double" -> image.putDouble((double) number);
            default -> image.putLong((long) number);
        }
    }

    private Object sample(Field field, Random random) {
        return switch (field.type().kind()) {
            case BYTE -> (Object) (byte) random.nextInt();
            case SHORT -> (short) random.nextInt();
            case INT -> random.nextInt();
            case LONG -> random.nextLong();
            case FLOAT -> random.nextFloat();
            case STRUCT ->
                new StructImage(field.type().requireStruct(), major).randomise(Sample.blank(field.type()), random);
            case HANDLE -> Legacy.set(Sample.blank(field.type()), "nativePointer", random.nextLong());
            // What these point to is followed, so they cannot be random.
            case ARGUMENTS, PACKED -> new Pointer();
            default -> Sample.pointer(field.type(), random.nextLong());
        };
    }

    private void put(ByteBuffer image, Field field, Object value) {
        if (value instanceof byte[] bytes) {
            image.put(bytes);
        } else if (value.getClass().isArray()) {
            IntStream.range(0, field.length()).forEach(i -> put(image, field, Array.get(value, i)));
        } else {
            switch (field.type().kind()) {
                case BYTE, SHORT, INT, LONG, FLOAT -> putNumber(image, value);
                case STRUCT -> image.put(new StructImage(field.type().requireStruct(), major).of(value));
                default -> image.putLong(Legacy.valueOf(value));
            }
        }
    }

    private static boolean isInUse(Field field, Object owner) {
        if (field.when() == null) {
            return true;
        }
        String[] condition = field.when().split(" == ");
        return Legacy.get(owner, condition[0]).toString().equals(condition[1]);
    }
}

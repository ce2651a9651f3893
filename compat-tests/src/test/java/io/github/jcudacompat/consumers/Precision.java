package io.github.jcudacompat.consumers;

import io.github.jcudacompat.kit.conformance.DeviceMemory;
import io.github.jcudacompat.kit.conformance.InPrimaryContext;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.stream.IntStream;
import jcuda.Pointer;

/** Lets one test serve a library's kernels for floats and for doubles. */
enum Precision {
    FLOAT(Float.BYTES),
    DOUBLE(Double.BYTES);

    final int bytes;

    Precision(int bytes) {
        this.bytes = bytes;
    }

    double round(double value) {
        return this == FLOAT ? (float) value : value;
    }

    double ulp(double value) {
        return this == FLOAT ? Math.ulp((float) value) : Math.ulp(value);
    }

    Pointer upload(double[] values) {
        ByteBuffer buffer = ByteBuffer.allocate(values.length * bytes).order(ByteOrder.nativeOrder());
        for (double value : values) {
            if (this == FLOAT) {
                buffer.putFloat((float) value);
            } else {
                buffer.putDouble(value);
            }
        }
        return DeviceMemory.holding(buffer.array());
    }

    double[] download(Pointer memory, int count) {
        ByteBuffer buffer = InPrimaryContext.read(memory, count * bytes);
        return IntStream.range(0, count)
                .mapToDouble(i -> this == FLOAT ? buffer.getFloat(i * bytes) : buffer.getDouble(i * bytes))
                .toArray();
    }
}

package io.github.jcudacompat.cublas.conformance;

import io.github.jcudacompat.kit.conformance.DeviceMemory;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import jcuda.Pointer;

/** A matrix or vector on the device. What its storage leaves free holds a filler, which must stay as it is. */
record Operand(Precision precision, Storage storage, Pointer pointer) {
    private static final Complex FILLER = Complex.real(-777);

    static Operand upload(Precision precision, Dense matrix, Storage storage) {
        return new Operand(precision, storage, DeviceMemory.holding(precision.encode(layOut(matrix, storage))));
    }

    void assertHolds(Dense expected) {
        precision.assertClose(layOut(expected, storage), download());
    }

    byte[] download() {
        return DeviceMemory.read(pointer, storage.elements() * precision.bytes());
    }

    static List<Complex> layOut(Dense matrix, Storage storage) {
        List<Complex> memory = new ArrayList<>(Collections.nCopies(storage.elements(), FILLER));
        for (int col = 0; col < matrix.cols(); col++) {
            for (int row = 0; row < matrix.rows(); row++) {
                int index = storage.index().applyAsInt(row, col);
                if (index >= 0) {
                    memory.set(index, matrix.at(row, col));
                }
            }
        }
        return memory;
    }
}

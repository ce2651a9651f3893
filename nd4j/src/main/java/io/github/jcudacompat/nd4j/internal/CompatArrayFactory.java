package io.github.jcudacompat.nd4j.internal;

import org.nd4j.linalg.api.buffer.DataBuffer;
import org.nd4j.linalg.jcublas.JCublasNDArrayFactory;

/** Makes nd4j's own arrays, so that casts and stored objects stay good, but with our BLAS. */
public final class CompatArrayFactory extends JCublasNDArrayFactory {
    /** nd4j calls this by reflection. */
    public CompatArrayFactory(DataBuffer.Type type, char order) {
        super(type, order);
    }

    @Override
    public void createLevel1() {
        level1 = new CublasLevel1();
    }

    @Override
    public void createLevel2() {
        level2 = new CublasLevel2();
    }

    @Override
    public void createLevel3() {
        level3 = new CublasLevel3();
    }
}

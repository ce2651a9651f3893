package io.github.jcudacompat.cublas.safety;

import io.github.jcudacompat.kit.sweep.Slot;
import io.github.jcudacompat.kit.sweep.SweepRules;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import jcuda.cudaDataType;
import jcuda.jcublas.JCublas;
import jcuda.jcublas.JCublas2;
import jcuda.jcublas.cublasComputeType;
import jcuda.jcublas.cublasHandle;
import jcuda.jcublas.cublasPointerMode;

public final class CublasSweepRules extends SweepRules {
    @Override
    protected List<Map.Entry<Pattern, Integer>> numbers() {
        return List.of(
                rule("cublas.[sht]b[ms]v\\w* k", 1),
                rule("cublasC\\w+Ex(_64)? [ABC]type", cudaDataType.CUDA_C_32F),
                rule("cublas\\w+_new computeType", cublasComputeType.CUBLAS_COMPUTE_32F));
    }

    @Override
    protected String handles() {
        return "cublasHandle cublasCreate cublasDestroy";
    }

    @Override
    protected boolean keepsItsHandle(String function) {
        return function.matches("cublas(?!Destroy|Free|Set\\w+Mode|SetS|SetW).*");
    }

    @Override
    protected boolean hasOutputsOnFailure(String function) {
        return function.matches("cublas.(getrs|geqrf|gels)Batched");
    }

    @Override
    protected boolean needsDeviceMemory(Slot slot) {
        return slot.is("cublasSet\\w+ [yB]|cublasGet\\w+ [xA]");
    }

    @Override
    protected void restoreAfter(String function) {
        if (function.equals("cublasSetKernelStream")) {
            JCublas.cublasSetKernelStream(null);
        }
    }

    @Override
    protected void putScalarsOnDevice(Object handle) {
        JCublas2.cublasSetPointerMode((cublasHandle) handle, cublasPointerMode.CUBLAS_POINTER_MODE_DEVICE);
    }

    @Override
    protected int lastError() {
        return JCublas.cublasGetError();
    }
}

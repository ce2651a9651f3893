package jcuda.compat.cpu.internal.dispatch;

import static jcuda.driver.CUresult.CUDA_ERROR_CONTEXT_IS_DESTROYED;
import static jcuda.driver.CUresult.CUDA_ERROR_ILLEGAL_STATE;
import static jcuda.driver.CUresult.CUDA_ERROR_INVALID_CONTEXT;
import static jcuda.driver.CUresult.CUDA_ERROR_INVALID_VALUE;
import static jcuda.driver.CUresult.CUDA_ERROR_NOT_FOUND;
import static jcuda.runtime.cudaError.cudaErrorHostMemoryAlreadyRegistered;
import static jcuda.runtime.cudaError.cudaErrorHostMemoryNotRegistered;
import static jcuda.runtime.cudaError.cudaErrorInitializationError;
import static jcuda.runtime.cudaError.cudaErrorInvalidChannelDescriptor;
import static jcuda.runtime.cudaError.cudaErrorInvalidDevice;
import static jcuda.runtime.cudaError.cudaErrorInvalidMemcpyDirection;
import static jcuda.runtime.cudaError.cudaErrorInvalidPitchValue;
import static jcuda.runtime.cudaError.cudaErrorInvalidResourceHandle;
import static jcuda.runtime.cudaError.cudaErrorInvalidValue;
import static jcuda.runtime.cudaError.cudaErrorMemoryAllocation;
import static jcuda.runtime.cudaError.cudaErrorNotPermitted;
import static jcuda.runtime.cudaError.cudaErrorNotReady;
import static jcuda.runtime.cudaError.cudaErrorNotSupported;
import static jcuda.runtime.cudaError.cudaErrorPeerAccessNotEnabled;
import static jcuda.runtime.cudaError.cudaErrorPeerAccessUnsupported;

import jcuda.compat.internal.library.Failure;
import jcuda.compat.internal.library.NativeLibrary;

/** The ways in which a call fails, with the status that each library has for it. */
public enum Status {
    INVALID_VALUE(cudaErrorInvalidValue, Failure.INVALID_VALUE, "invalid argument"),
    OUT_OF_MEMORY(cudaErrorMemoryAllocation, Failure.OUT_OF_MEMORY, "out of memory"),
    NOT_INITIALIZED(cudaErrorInitializationError, Failure.NOT_INITIALIZED, "initialization error"),
    NOT_SUPPORTED(cudaErrorNotSupported, Failure.NOT_SUPPORTED, "operation not supported"),
    INVALID_PITCH(cudaErrorInvalidPitchValue, "invalid pitch argument"),
    INVALID_CHANNELS(cudaErrorInvalidChannelDescriptor, "invalid channel descriptor"),
    INVALID_DIRECTION(cudaErrorInvalidMemcpyDirection, "invalid copy direction for memcpy"),
    INVALID_DEVICE(cudaErrorInvalidDevice, "invalid device ordinal"),
    INVALID_CONTEXT(CUDA_ERROR_INVALID_CONTEXT, "invalid device context"),
    CONTEXT_DESTROYED(CUDA_ERROR_CONTEXT_IS_DESTROYED, "context is destroyed"),
    INVALID_HANDLE(cudaErrorInvalidResourceHandle, "invalid resource handle"),
    ILLEGAL_STATE(CUDA_ERROR_ILLEGAL_STATE, "not possible in the present state"),
    NOT_FOUND(CUDA_ERROR_NOT_FOUND, "not found"),
    NOT_READY(cudaErrorNotReady, "device not ready"),
    NOT_PERMITTED(cudaErrorNotPermitted, "operation not permitted"),
    NO_PEER(cudaErrorPeerAccessUnsupported, "peer access is not supported"),
    PEER_NOT_ENABLED(cudaErrorPeerAccessNotEnabled, "peer access is not enabled"),
    ALREADY_REGISTERED(cudaErrorHostMemoryAlreadyRegistered, "host memory is already registered"),
    NOT_REGISTERED(cudaErrorHostMemoryNotRegistered, "host memory is not registered");

    private final int inRuntime;
    private final Failure kind;
    private final String description;

    Status(int inRuntime, String description) {
        this(inRuntime, Failure.OTHER, description);
    }

    Status(int inRuntime, Failure kind, String description) {
        this.inRuntime = inRuntime;
        this.kind = kind;
        this.description = description;
    }

    public StatusException because(String explanation) {
        return new StatusException(this, 0, explanation);
    }

    public int inRuntime() {
        return inRuntime;
    }

    /** The driver has the runtime's numbers, but fewer of them. */
    public int inDriver() {
        return switch (this) {
            case INVALID_PITCH, INVALID_CHANNELS, INVALID_DIRECTION -> CUDA_ERROR_INVALID_VALUE;
            default -> inRuntime;
        };
    }

    /** Any other library has statuses of its own, and fewer. */
    public int in(NativeLibrary library) {
        return library.statusOf(kind);
    }

    public String description() {
        return description;
    }
}

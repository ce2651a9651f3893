package jcuda.compat.internal.link.jna;

import static com.sun.jna.Platform.C_LIBRARY_NAME;

import com.sun.jna.Callback;
import com.sun.jna.CallbackProxy;
import com.sun.jna.CallbackReference;
import com.sun.jna.CallbackThreadInitializer;
import com.sun.jna.Function;
import com.sun.jna.Library;
import com.sun.jna.Native;
import com.sun.jna.NativeLibrary;
import com.sun.jna.Pointer;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodType;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import jcuda.compat.internal.link.CType;
import jcuda.compat.internal.link.Linker;
import jcuda.compat.internal.link.NativeMemory;
import jcuda.compat.internal.link.SharedLibrary;
import jcuda.compat.internal.link.Signature;
import jcuda.compat.internal.platform.Platform;
import jcuda.compat.internal.platform.Unchecked;
import org.jspecify.annotations.Nullable;

/** Links through JNA. */
public final class JnaLinker implements Linker {
    /** Without JNA's default RTLD_GLOBAL, which would offer CUDA's symbols to every library loaded later. */
    private static final int RTLD_LAZY = 1;

    private final JnaMemory memory = new JnaMemory();

    /** JNA frees a callback's native half, and unloads a library, once the Java object is collected. */
    private final Queue<Object> keptAlive = new ConcurrentLinkedQueue<>();

    private JnaLinker() {}

    public static Linker create() {
        // Reading the field makes JNA load its own native part, so that a failure shows here.
        if (Native.POINTER_SIZE != Long.BYTES) {
            throw new UnsatisfiedLinkError("CUDA needs a 64-bit JVM");
        }
        return new JnaLinker();
    }

    /** Initialises what linking a function needs, while the caller's thread opens a library. */
    public static void preload() {
        try {
            Class.forName("com.sun.jna.Structure$FFIType");
        } catch (ClassNotFoundException otherRelease) {
            // Then the first function takes a little longer.
        }
    }

    @Override
    public SharedLibrary open(String nameOrPath) {
        NativeLibrary library = NativeLibrary.getInstance(
                nameOrPath, Platform.WINDOWS ? Map.of() : Map.of(Library.OPTION_OPEN_FLAGS, RTLD_LAZY));
        keptAlive.add(library);
        return new SharedLibrary() {
            @Override
            public @Nullable MethodHandle link(String symbol, Signature signature) {
                Function function;
                try {
                    function = library.getFunction(symbol);
                } catch (UnsatisfiedLinkError absent) {
                    return null;
                }
                return signature.result().isStruct()
                                || signature.parameters().stream().anyMatch(CType::isStruct)
                        ? ByValueCall.link(function, signature)
                        : DirectCall.link(library, symbol, signature.methodType());
            }

            @Override
            public void close() {
                keptAlive.remove(library);
                library.close();
            }
        };
    }

    @Override
    public long upcall(MethodHandle target, Signature signature) {
        Callback callback = new Upcall(target, signature.methodType());
        keptAlive.add(callback);
        // CUDA's callback thread stays attached as a daemon. Attaching it anew would make a Thread for each call.
        Native.setCallbackThreadInitializer(callback, new CallbackThreadInitializer(true, false, "jcuda-callback"));
        return Pointer.nativeValue(CallbackReference.getFunctionPointer(callback));
    }

    @Override
    public MethodHandle link(long address, Signature signature) {
        return ByValueCall.link(Function.getFunction(new Pointer(address)), signature);
    }

    @Override
    public long cFunction(String symbol) {
        return Pointer.nativeValue(Function.getFunction(C_LIBRARY_NAME, symbol));
    }

    @Override
    public MethodHandle linkCFunction(String symbol, Signature signature) {
        NativeLibrary library = NativeLibrary.getInstance(C_LIBRARY_NAME);
        keptAlive.add(library);
        return DirectCall.link(library, symbol, signature.methodType());
    }

    @Override
    public NativeMemory memory() {
        return memory;
    }

    private record Upcall(MethodHandle target, MethodType type) implements CallbackProxy {
        @Override
        public Object callback(Object[] arguments) {
            try {
                return target.invokeWithArguments(arguments);
            } catch (Throwable thrown) {
                throw Unchecked.of(thrown);
            }
        }

        @Override
        public Class<?>[] getParameterTypes() {
            return type.parameterArray();
        }

        @Override
        public Class<?> getReturnType() {
            return type.returnType();
        }
    }
}

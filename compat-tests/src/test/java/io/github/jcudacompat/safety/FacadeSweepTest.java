package io.github.jcudacompat.safety;

import static jcuda.runtime.JCuda.cudaFree;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import io.github.jcudacompat.kit.conformance.Conformance;
import io.github.jcudacompat.kit.sweep.Numbers;
import io.github.jcudacompat.kit.sweep.ValidArguments;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.nio.Buffer;
import java.nio.FloatBuffer;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import jcuda.Pointer;
import jcuda.compat.CudaCallException;
import jcuda.compat.CudaEvent;
import jcuda.compat.CudaGraph;
import jcuda.compat.CudaModule;
import jcuda.compat.CudaStream;
import jcuda.compat.Device;
import jcuda.compat.DeviceAttribute;
import jcuda.compat.FuncAttribute;
import jcuda.compat.FuncCache;
import jcuda.compat.Kernel;
import jcuda.compat.Launch;
import jcuda.compat.ManagedMemory;
import jcuda.compat.MemcpyKind;
import jcuda.compat.Memory;
import jcuda.compat.MemoryAdvice;
import jcuda.compat.blas.AtomicsMode;
import jcuda.compat.blas.Blas;
import jcuda.compat.blas.DiagType;
import jcuda.compat.blas.FillMode;
import jcuda.compat.blas.Layout;
import jcuda.compat.blas.MathMode;
import jcuda.compat.blas.Matrix;
import jcuda.compat.blas.SideMode;
import jcuda.driver.CUevent;
import jcuda.driver.CUfunction;
import jcuda.driver.CUmodule;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

/** Every public method of the facade, with each argument wrong in turn, and on a resource that is closed. */
@Conformance
class FacadeSweepTest {
    private static final List<Class<?>> CLASSES = List.of(
            Device.class,
            Memory.class,
            ManagedMemory.class,
            CudaStream.class,
            CudaEvent.class,
            Kernel.class,
            CudaModule.class,
            CudaGraph.class,
            Launch.class,
            Blas.class,
            Matrix.class);

    private static final List<Enum<?>> CONSTANTS = List.of(
            MemoryAdvice.MOSTLY_READ,
            MemcpyKind.DEFAULT,
            FuncCache.PREFER_L1,
            FuncAttribute.MAX_DYNAMIC_SHARED_MEMORY_SIZE,
            DeviceAttribute.WARP_SIZE,
            AtomicsMode.ALLOWED,
            Layout.ROW_MAJOR,
            MathMode.DEFAULT_MATH,
            FillMode.LOWER,
            SideMode.LEFT,
            DiagType.UNIT);

    /** The exceptions that the facade's manual names. */
    private static final List<Class<?>> REFUSALS = List.of(
            NullPointerException.class,
            IllegalArgumentException.class,
            IllegalStateException.class,
            IndexOutOfBoundsException.class,
            ClassCastException.class,
            CudaCallException.class,
            UnsatisfiedLinkError.class);

    @TestFactory
    Stream<DynamicTest> everyMistakeIsRefusedOrHarmless() {
        cudaFree(new Pointer());
        return CLASSES.stream()
                .flatMap(type -> Stream.of(type.getDeclaredMethods()))
                .filter(method -> Modifier.isPublic(method.getModifiers()) && !method.isBridge())
                .map(method -> dynamicTest(method.toString(), () -> sweep(method)));
    }

    private static void sweep(Method method) throws Exception {
        Device closed = Device.open(0);
        Map<Class<?>, Object> ended = valuesOn(closed);
        closed.close();
        try (Device gpu = Device.open(0)) {
            Map<Class<?>, Object> valid = valuesOn(gpu);
            Class<?>[] types = method.getParameterTypes();
            for (int i = 0; i < types.length; i++) {
                for (Object wrong : mistakesFor(method, i, ended)) {
                    Object[] arguments = Stream.of(types).map(valid::get).toArray();
                    arguments[i] = wrong;
                    boolean refused = isRefused(method, valid.get(method.getDeclaringClass()), arguments);
                    assertTrue(refused || wrong != null, "null is accepted as argument " + i);
                }
            }
            isRefused(
                    method,
                    ended.get(method.getDeclaringClass()),
                    Stream.of(types).map(valid::get).toArray());
            gpu.synchronize();
        }
    }

    private static List<Object> mistakesFor(Method method, int position, Map<Class<?>, Object> ended) {
        Class<?> type = method.getParameterTypes()[position];
        // Only the caller can know what lies behind a handle that is given as a number.
        if (type == long.class && (method.getName().equals("wrapStream") || method.getDeclaringClass() == Blas.class)) {
            return List.of(0L);
        }
        if (type.isPrimitive()) {
            // Managed memory may be far larger than the card's.
            LongStream huge =
                    method.getName().equals("allocateManaged") ? LongStream.empty() : LongStream.of(Long.MAX_VALUE);
            return LongStream.concat(LongStream.of(Long.MIN_VALUE, -1, 0), huge)
                    .mapToObj(number -> Numbers.as(type, number))
                    .toList();
        }
        return Stream.concat(
                        Stream.of(null, ended.get(type)),
                        Stream.of(
                                        new float[0],
                                        new double[4],
                                        new byte[0],
                                        new Object[] {null},
                                        "",
                                        new Pointer(),
                                        new CUevent(),
                                        new CUmodule(),
                                        new CUfunction(),
                                        FloatBuffer.allocate(0),
                                        String.class)
                                .filter(type::isInstance))
                .toList();
    }

    private static boolean isRefused(Method method, Object target, Object[] arguments) throws IllegalAccessException {
        try {
            if (method.invoke(target, arguments) instanceof Device opened
                    && !method.getName().equals("device")) {
                opened.close();
            }
            return false;
        } catch (InvocationTargetException e) {
            assertTrue(
                    REFUSALS.stream().anyMatch(type -> type.isInstance(e.getCause())),
                    () -> Arrays.toString(arguments) + ": " + e.getCause());
            return true;
        }
    }

    private static Map<Class<?>, Object> valuesOn(Device gpu) {
        Memory<float[]> memory = gpu.upload(new float[4]);
        CudaStream stream = gpu.createStream();
        Blas blas = Blas.open(gpu);
        Matrix<float[]> matrix = Matrix.rowMajor(memory, 2, 2);
        Map<Class<?>, Object> values = new HashMap<>();
        Stream.of(
                        gpu,
                        memory,
                        gpu.allocateManaged(float[].class, 4),
                        stream,
                        gpu.createEvent(),
                        blas,
                        matrix,
                        Launch.of(1, 1),
                        stream.toLegacy(),
                        stream.toDriver(),
                        gpu.createEvent().toLegacy(),
                        gpu.createEvent().toDriver(),
                        blas.toLegacy(),
                        float[].class,
                        "kernel",
                        new String[0],
                        new Object[] {0L, 0},
                        ValidArguments.PTX.getBytes(StandardCharsets.US_ASCII))
                .forEach(value -> values.put(value.getClass(), value));
        CONSTANTS.forEach(value -> values.put(value.getClass(), value));
        values.putAll(Map.of(int.class, 2, long.class, 2L, double.class, 1.0));
        values.putAll(Map.of(
                Object.class,
                new float[4],
                Set.class,
                Set.of(),
                List.class,
                List.of(matrix),
                Buffer.class,
                FloatBuffer.allocate(4),
                Collection.class,
                List.of(),
                Runnable.class,
                (Runnable) () -> {},
                Pointer.class,
                memory.toLegacy()));
        CudaModule module = gpu.loadModule(ValidArguments.PTX);
        Kernel kernel = module.kernel("kernel");
        Stream.of(module, kernel, module.toLegacy(), kernel.toLegacy(), stream.capture(() -> memory.fill(1, stream)))
                .forEach(value -> values.put(value.getClass(), value));
        return values;
    }
}

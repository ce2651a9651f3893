package io.github.jcudacompat.kit.sweep;

import static jcuda.driver.JCudaDriver.cuCtxCreate;
import static jcuda.driver.JCudaDriver.cuCtxGetCurrent;
import static jcuda.driver.JCudaDriver.cuMemAlloc;
import static jcuda.driver.JCudaDriver.cuMemFree;
import static jcuda.driver.JCudaDriver.cuMemcpyHtoD;
import static jcuda.driver.JCudaDriver.cuMemsetD32;
import static jcuda.driver.JCudaDriver.cuStreamEndCapture;

import io.github.jcudacompat.generator.model.Kind;
import io.github.jcudacompat.kit.Legacy;
import java.lang.reflect.Array;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import jcuda.Pointer;
import jcuda.driver.CUcontext;
import jcuda.driver.CUdevice;
import jcuda.driver.CUdeviceptr;
import jcuda.driver.CUgraph;
import jcuda.driver.CUgraphNode;
import jcuda.driver.CUstream;

/** Valid arguments for any function, made by calling others. What a back end cannot make stays blank. */
public final class ValidArguments implements AutoCloseable {
    public static final String PTX = """
            .version 7.0
            .target sm_75
            .address_size 64
            .global .texref tex;
            .global .surfref surf;
            .global .u32 variable;
            .visible .entry kernel(.param .u64 a, .param .u32 b) { ret; }
            """;

    static final int HOST_BYTES = 256;

    private static final int DEVICE_BYTES = 16 << 10;
    private static final int COMPILED_BYTES = 8 << 10;

    /** For each class of handle, the function that makes one and, unless it ends with another, the one that ends it. */
    private static final Map<String, List<String>> LIVES = """
            CUarray               cuArrayCreate             cuArrayDestroy
            CUevent               cuEventCreate             cuEventDestroy
            CUfunction            cuModuleGetFunction
            CUgraph               cuGraphCreate             cuGraphDestroy
            CUgraphExec           cuGraphInstantiate        cuGraphExecDestroy
            CUgraphNode           cuGraphAddEmptyNode
            CUlinkState           cuLinkCreate              cuLinkDestroy
            CUmemoryPool          cuMemPoolCreate           cuMemPoolDestroy
            CUmipmappedArray      cuMipmappedArrayCreate    cuMipmappedArrayDestroy
            CUmodule              cuModuleLoadData          cuModuleUnload
            CUstream              cuStreamCreate            cuStreamDestroy
            CUsurfObject          cuSurfObjectCreate        cuSurfObjectDestroy
            CUsurfref             cuModuleGetSurfRef
            CUtexObject           cuTexObjectCreate         cuTexObjectDestroy
            CUtexref              cuModuleGetTexRef
            cudaArray             cudaMallocArray           cudaFreeArray
            cudaEvent_t           cudaEventCreate           cudaEventDestroy
            cudaMipmappedArray    cudaMallocMipmappedArray  cudaFreeMipmappedArray
            cudaStream_t          cudaStreamCreate          cudaStreamDestroy
            cudaSurfaceObject     cudaCreateSurfaceObject   cudaDestroySurfaceObject
            cudaTextureObject     cudaCreateTextureObject   cudaDestroyTextureObject
            nvPTXCompilerHandle   nvPTXCompilerCreate       nvPTXCompilerDestroy
            nvrtcProgram          nvrtcCreateProgram        nvrtcDestroyProgram
            CUmemGenericAllocationHandle  cuMemCreate       cuMemRelease
            """.concat(SweepRules.CURRENT.handles())
            .lines()
            .map(line -> List.of(line.split(" +")))
            .collect(Collectors.toMap(row -> row.get(0), row -> row.subList(1, row.size())));

    private static final Pattern NODE_KIND =
            Pattern.compile("cuGraph(?:Exec)?(Kernel|Memcpy|Memset|Host|ChildGraph|EventRecord|EventWait)Node");

    private final Map<Class<?>, Object> handles = new HashMap<>();
    private final Map<String, CUdeviceptr> operands = new HashMap<>();
    private final Deque<Runnable> cleanups = new ArrayDeque<>();
    private final RareValidArguments rare = new RareValidArguments(this);

    /** The classes of handle that it can make. */
    static List<Class<?>> handleTypes() {
        return LIVES.values().stream()
                .<Class<?>>map(life -> outputOf(Entry.named(life.get(0))).javaType())
                .toList();
    }

    public Object[] argumentsFor(Entry entry) {
        rare.prepareFor(entry);
        SweepRules.CURRENT.prepareFor(entry, this);
        return entry.parameters().stream().map(slot -> valueFor(slot, Map.of())).toArray();
    }

    /** Calls a function with the numbers given by their names in lower case, and returns its arguments. */
    public Object[] call(String function, Map<String, Integer> numbers) {
        Entry entry = Entry.named(function);
        Object[] arguments = entry.parameters().stream()
                .map(slot -> slot.is("\\w+Node dependencies")
                        ? null
                        : slot.is("\\w+Node numDependencies") ? 0L : valueFor(slot, numbers))
                .toArray();
        entry.call(arguments);
        return arguments;
    }

    /** Returns the function's output, which lasts until this is closed. */
    public Object made(String maker, Map<String, Integer> numbers) {
        Entry entry = Entry.named(maker);
        Slot output = outputOf(entry);
        Object handle = call(maker, numbers)[entry.parameters().indexOf(output)];
        LIVES.get(output.javaType().getSimpleName()).stream()
                .skip(1)
                .forEach(destroyer -> afterwards(() -> destroy(destroyer, handle)));
        return handle;
    }

    void afterwards(Runnable cleanup) {
        cleanups.push(cleanup);
    }

    private Object valueFor(Slot slot, Map<String, Integer> numbers) {
        Class<?> type = slot.javaType();
        if (type.isPrimitive()) {
            int valid = type == char.class ? letterFor(slot) : Numbers.validFor(slot);
            return Numbers.as(type, numbers.getOrDefault(slot.name().toLowerCase(Locale.ROOT), valid));
        }
        return SweepRules.CURRENT
                .valueFor(slot, this)
                .or(() -> rare.valueFor(slot))
                .orElseGet(() -> type.isArray() ? arrayFor(slot) : objectFor(slot, numbers));
    }

    private Object objectFor(Slot slot, Map<String, Integer> numbers) {
        Class<?> type = slot.javaType();
        return switch (slot.isHandle() ? Kind.HANDLE : slot.kind()) {
            case STRING, STRINGS -> textFor(slot);
            case STRUCT -> structFor(slot, numbers);
            case HANDLE -> slot.written() || slot.is(".*\\.(src|dst)Array") ? Legacy.blank(type) : handleFor(slot);
            case CLASS, OBJECT, ORDINAL, COMPLEX, DOUBLE_COMPLEX ->
                slot.is("cuOccupancy.* block.*") ? null : Legacy.blank(type);
            default -> pointerFor(slot);
        };
    }

    public Object handle(Class<?> type) {
        return handle(type, null);
    }

    /** A new handle of the class, on which no function has been called. */
    Object another(Class<?> type) {
        return made(LIVES.get(type.getSimpleName()).get(0), Map.of());
    }

    /** Device memory. A batched routine finds the addresses of its matrices in it. */
    public CUdeviceptr operand(String name) {
        return operands.computeIfAbsent(name, absent -> {
            CUdeviceptr memory = new CUdeviceptr();
            cuMemAlloc(memory, DEVICE_BYTES);
            afterwards(() -> cuMemFree(memory));
            cuMemsetD32(memory, name.matches(".* (P|devIpiv)") ? 1 : 0, DEVICE_BYTES / Integer.BYTES);
            if (name.matches("(?!.*Strided)\\w+Batched\\w* ([ABC]|\\w+[aA]rray|Ainv)") && !name.endsWith("InfoArray")) {
                Pointer matrix = memory.withByteOffset(DEVICE_BYTES / 2);
                cuMemcpyHtoD(memory.withByteOffset(1024), Pointer.to(matrix, matrix, matrix, matrix), 4 * Long.BYTES);
            }
            // A negative stride reaches backwards.
            return Entry.hasUncheckedOperands(name.split(" ")[0]) && !name.contains("Free")
                    ? memory.withByteOffset(1024)
                    : memory;
        });
    }

    @Override
    public void close() {
        cleanups.forEach(Runnable::run);
    }

    private Object handleFor(Slot slot) {
        if (slot.javaType() == CUcontext.class) {
            CUcontext context = new CUcontext();
            if (slot.is("cuCtx(Destroy|Detach) .*")) {
                cuCtxCreate(context, 0, new CUdevice());
            }
            cuCtxGetCurrent(context);
            return context;
        }
        Matcher kind = NODE_KIND.matcher(slot.function().name());
        if (kind.lookingAt()) {
            handle(CUgraphNode.class, "cuGraphAdd" + kind.group(1) + "Node");
        }
        return slot.is(".* childGraph") ? made("cuGraphCreate", Map.of()) : handle(slot.javaType());
    }

    private Object handle(Class<?> type, String maker) {
        List<String> life = LIVES.get(type.getSimpleName());
        if (!handles.containsKey(type)) {
            handles.put(type, life == null ? Legacy.blank(type) : made(maker == null ? life.get(0) : maker, Map.of()));
        }
        return handles.get(type);
    }

    private static void destroy(String destroyer, Object handle) {
        if (handle instanceof CUstream stream) {
            cuStreamEndCapture(stream, new CUgraph());
        }
        Entry.taking(destroyer, handle).call(handle);
    }

    private static Slot outputOf(Entry maker) {
        return maker.parameters().stream().filter(Slot::written).findFirst().orElseThrow();
    }

    private Object pointerFor(Slot slot) {
        if (slot.is(".*[ .](extra|win32\\w+)")) {
            return null;
        }
        if (slot.kind() == Kind.ARGUMENTS) {
            return Pointer.to(Pointer.to(new long[1]), Pointer.to(new int[1]));
        }
        if (slot.is("cuModuleLoad\\w+ (p|pointer)|cuLinkAddData data")) {
            return Pointer.to(PTX.getBytes(StandardCharsets.US_ASCII));
        }
        if (slot.is("cuPointerGetAttributes data")) {
            return Pointer.to(Stream.generate(() -> Pointer.to(new long[2]))
                    .limit(Numbers.SIZE)
                    .toArray(Pointer[]::new));
        }
        if (slot.written() && EnumSet.of(Kind.DEVICE, Kind.PINNED, Kind.RAW).contains(slot.kind())) {
            return Legacy.blank(slot.javaType());
        }
        boolean onDevice = slot.kind() == Kind.DEVICE
                || slot.javaType() == CUdeviceptr.class
                || (slot.kind() == Kind.RAW && !slot.is(".*[ .](src.*|dstHost)"))
                || SweepRules.CURRENT.needsDeviceMemory(slot);
        if (onDevice) {
            return operand(slot.toString());
        }
        boolean lasting = slot.kind() == Kind.LASTING || slot.is("cuGraph.*");
        return lasting ? Pointer.to(ByteBuffer.allocateDirect(HOST_BYTES)) : Pointer.to(new byte[HOST_BYTES]);
    }

    private Object arrayFor(Slot slot) {
        if (slot.is("cuModuleLoad\\w+ (image|fatCubin)|\\w+ ptxCode")) {
            return PTX.getBytes(StandardCharsets.US_ASCII);
        }
        String extent = String.valueOf(slot.type().extent());
        int length = extent.equals("size")
                ? COMPILED_BYTES
                : extent.matches("\\d+")
                        ? Integer.parseInt(extent)
                        : slot.type().exact()
                                ? Numbers.validFor(slot.sibling(extent))
                                : slot.type().isArray() || slot.kind() == Kind.HOSTS ? HOST_BYTES / 8 : 1;
        Slot element = slot.element();
        Object array = Array.newInstance(element.javaType(), length);
        for (int i = 0; i < length; i++) {
            Array.set(
                    array,
                    i,
                    element.javaType().isPrimitive()
                            ? Numbers.as(
                                    element.javaType(),
                                    slot.written() ? 1 : Numbers.validFor(element) + (slot.is(".*Sizes") ? 4 : 0))
                            : element.javaType() == CUgraphNode.class && !slot.written()
                                    ? made("cuGraphAddEmptyNode", Map.of())
                                    : valueFor(element, Map.of()));
        }
        return array;
    }

    private Object structFor(Slot slot, Map<String, Integer> numbers) {
        Object struct = Legacy.blank(slot.javaType());
        slot.fields().forEach(field -> Legacy.set(struct, field.name(), valueFor(field, numbers)));
        return struct;
    }

    private static char letterFor(Slot slot) {
        return slot.is(".* (side|uplo)") ? 'L' : 'N';
    }

    private static String textFor(Slot slot) {
        return Stream.of(
                        List.of("cuModuleLoad\\w+ string", PTX),
                        List.of("\\w+ src", "extern \"C\" __global__ void kernel() {}"),
                        List.of("\\w*[oO]ptions", "-arch=sm_75"),
                        List.of("\\w+TexRef name", "tex"),
                        List.of("\\w+SurfRef name", "surf"),
                        List.of("\\w+Global name", "variable"),
                        List.of(".*(File|FileName|path|fname)", System.getProperty("java.io.tmpdir") + "/file"))
                .filter(rule -> slot.is(rule.get(0)) || slot.name().matches(rule.get(0)))
                .map(rule -> rule.get(1))
                .findFirst()
                .orElse("kernel");
    }
}

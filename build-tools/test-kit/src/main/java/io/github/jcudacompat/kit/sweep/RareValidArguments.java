package io.github.jcudacompat.kit.sweep;

import static jcuda.driver.JCudaDriver.CUDA_ARRAY3D_DEFERRED_MAPPING;
import static jcuda.driver.JCudaDriver.CUDA_ARRAY3D_SPARSE;
import static jcuda.driver.JCudaDriver.CUDA_ARRAY3D_SURFACE_LDST;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import jcuda.Pointer;
import jcuda.driver.CUarray;
import jcuda.driver.CUarray_format;
import jcuda.driver.CUdevice;
import jcuda.driver.CUdeviceptr;
import jcuda.driver.CUevent_flags;
import jcuda.driver.CUgraph;
import jcuda.driver.CUgraphNode;
import jcuda.driver.CUmemAttach_flags;
import jcuda.driver.JCudaDriver;
import jcuda.runtime.cudaArray;

/** Valid arguments for the functions that need a special sort of object, or one that other calls have prepared. */
final class RareValidArguments {
    private static final int MAPPED_BYTES = 2 << 20;
    private static final int FOR_VIDEO = 0x100;
    private static final String ARRAYS = " (?!.*Desc)(\\w*[aA]rray|mipmap)";

    private final ValidArguments valid;

    /** The first pattern that a slot matches gives its value. */
    private final List<Map.Entry<String, Function<Slot, Object>>> rules = List.of(
            rule("\\w+ByPCIBusId pciBusId", slot -> busId()),
            rule("cuModuleLoad fname|cuLinkAddFile path", slot -> ptxFile()),
            rule("\\w+(FreeHost|HostGet\\w+) (p|ptr|pHost)", slot -> pinned()),
            rule("\\w+HostUnregister .*", slot -> registered()),
            rule("\\w+Mem(Advise|PrefetchAsync|Async|RangeGet\\w+) (devPtr|dptr)", slot -> managed()),
            rule("cuMemAddressReserve addr", slot -> new CUdeviceptr()),
            rule("cuMem(AddressFree|Map) ptr", slot -> reserved()),
            rule("cuMem(Unmap|SetAccess) ptr|cuMemRetain\\w+ addr", slot -> mapped()),
            rule("cuMemImport\\w+ osHandle", slot -> exported()),
            rule("cudaMemcpy3DPeer\\w* .*\\.ptr|cuTexRefSetAddress2D dptr", this::deviceMemory),
            rule("cuGraphNodeFindInClone hClonedGraph", slot -> clonedGraph()),
            rule("cuGraphRemoveDependencies (from|to)", this::endsOfEdges),
            rule("\\w+IpcGetEventHandle event", this::sharedEvent),
            rule("cuArrayGetPlane hArray", slot -> planarArray()),
            rule("cudaArrayGetPlane hArray", slot -> new cudaArray(planarArray())),
            rule("\\w+GetSparseProperties" + ARRAYS, slot -> array(slot, CUDA_ARRAY3D_SPARSE)),
            rule("\\w+GetMemoryRequirements" + ARRAYS, slot -> array(slot, CUDA_ARRAY3D_DEFERRED_MAPPING)),
            rule(
                    "cuSurfRef\\w+ hArray|\\w+Surf\\w+ \\w+\\.array_\\w+",
                    slot -> array(slot, CUDA_ARRAY3D_SURFACE_LDST)));

    /** The calls that must come first, with the same handles. */
    private static final Map<String, String> PRELUDES = Map.of(
            "cuEventElapsedTime", "cuEventRecord cuEventSynchronize",
            "cudaEventElapsedTime", "cudaEventRecord cudaEventSynchronize",
            "cuStreamEndCapture", "cuStreamBeginCapture",
            "cuTexRefGetAddress", "cuTexRefSetAddress",
            "cuParamSetTexRef", "cuTexRefSetArray",
            "cuTexRefGetArray", "cuTexRefSetArray",
            "cuTexRefGetMipmappedArray", "cuTexRefSetMipmappedArray",
            "cuSurfRefGetArray", "cuSurfRefSetArray",
            "nvrtcGetLoweredName", "nvrtcAddNameExpression nvrtcCompileProgram");

    private CUgraphNode[][] edges;

    RareValidArguments(ValidArguments valid) {
        this.valid = valid;
    }

    /** Makes the calls without which the function has nothing to work on. */
    void prepareFor(Entry entry) {
        String name = entry.function().name();
        String compilation = name.startsWith("nvrtcGet")
                ? "nvrtcCompileProgram"
                : name.startsWith("nvPTXCompilerGet") ? "nvPTXCompilerCompile" : "";
        for (String prelude : PRELUDES.getOrDefault(name, compilation).split(" ", -1)) {
            if (!prelude.isEmpty()) {
                valid.call(prelude, Map.of());
            }
        }
    }

    Optional<Object> valueFor(Slot slot) {
        return rules.stream()
                .filter(rule -> slot.is(rule.getKey()))
                .findFirst()
                .map(rule -> rule.getValue().apply(slot));
    }

    private static Map.Entry<String, Function<Slot, Object>> rule(String slots, Function<Slot, Object> value) {
        return Map.entry(slots, value);
    }

    private static String busId() {
        String[] id = {""};
        JCudaDriver.cuDeviceGetPCIBusId(id, 32, new CUdevice());
        return id[0];
    }

    private static String ptxFile() {
        try {
            Path file = Path.of(System.getProperty("java.io.tmpdir"), "kernel.ptx");
            return Files.writeString(file, ValidArguments.PTX).toString();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private Pointer pinned() {
        Pointer memory = new Pointer();
        JCudaDriver.cuMemHostAlloc(memory, ValidArguments.HOST_BYTES, JCudaDriver.CU_MEMHOSTALLOC_DEVICEMAP);
        valid.afterwards(() -> JCudaDriver.cuMemFreeHost(memory));
        return memory;
    }

    private Pointer registered() {
        Pointer memory = Pointer.to(ByteBuffer.allocateDirect(ValidArguments.HOST_BYTES));
        JCudaDriver.cuMemHostRegister(memory, ValidArguments.HOST_BYTES, 0);
        valid.afterwards(() -> JCudaDriver.cuMemHostUnregister(memory));
        return memory;
    }

    private CUdeviceptr managed() {
        CUdeviceptr memory = new CUdeviceptr();
        JCudaDriver.cuMemAllocManaged(memory, ValidArguments.HOST_BYTES, CUmemAttach_flags.CU_MEM_ATTACH_GLOBAL);
        valid.afterwards(() -> JCudaDriver.cuMemFree(memory));
        return memory;
    }

    private CUdeviceptr deviceMemory(Slot slot) {
        return valid.operand(slot.toString());
    }

    private CUdeviceptr reserved() {
        CUdeviceptr range = new CUdeviceptr();
        JCudaDriver.cuMemAddressReserve(range, MAPPED_BYTES, 0, null, 0);
        valid.afterwards(() -> JCudaDriver.cuMemAddressFree(range, MAPPED_BYTES));
        valid.afterwards(() -> JCudaDriver.cuMemUnmap(range, MAPPED_BYTES));
        return range;
    }

    private CUdeviceptr mapped() {
        return (CUdeviceptr) valid.call("cuMemMap", Map.of())[0];
    }

    private Object exported() {
        return valid.call("cuMemExportToShareableHandle", Map.of())[0];
    }

    private CUgraph clonedGraph() {
        return (CUgraph) valid.made("cuGraphClone", Map.of());
    }

    private CUgraphNode[] endsOfEdges(Slot slot) {
        if (edges == null) {
            Object[] arguments = valid.call("cuGraphAddDependencies", Map.of());
            edges = new CUgraphNode[][] {(CUgraphNode[]) arguments[1], (CUgraphNode[]) arguments[2]};
        }
        return edges[slot.name().equals("from") ? 0 : 1];
    }

    private Object sharedEvent(Slot slot) {
        int flags = CUevent_flags.CU_EVENT_INTERPROCESS | CUevent_flags.CU_EVENT_DISABLE_TIMING;
        return valid.made(slot.is("cuda.*") ? "cudaEventCreateWithFlags" : "cuEventCreate", Map.of("flags", flags));
    }

    private CUarray planarArray() {
        int format = CUarray_format.CU_AD_FORMAT_NV12;
        return (CUarray) valid.made(
                "cuArray3DCreate",
                Map.of("format", format, "numchannels", 3, "width", 64, "height", 32, "depth", 0, "flags", FOR_VIDEO));
    }

    /** The runtime's flags have the same values as the driver's. */
    private Object array(Slot slot, int flags) {
        String maker = switch (slot.javaType().getSimpleName()) {
            case "CUarray" -> "cuArray3DCreate";
            case "CUmipmappedArray" -> "cuMipmappedArrayCreate";
            case "cudaArray" -> "cudaMalloc3DArray";
            default -> "cudaMallocMipmappedArray";
        };
        return valid.made(maker, Map.of("flags", flags));
    }
}

package jcuda.compat.ptx.internal.grid;

import java.util.Map;
import java.util.NavigableMap;
import java.util.concurrent.ConcurrentSkipListMap;
import jcuda.compat.ptx.internal.device.Device;
import jcuda.compat.ptx.internal.device.Heap;
import jcuda.compat.ptx.internal.device.Region;

/** The windows that a launch has asked its device for. */
final class GlobalMemory {
    private final Device device;
    private final NavigableMap<Long, Window> windows = new ConcurrentSkipListMap<>();

    GlobalMemory(Device device) {
        this.device = device;
    }

    /** The window of the allocation at an address, if there is one. It need not hold the whole of an access. */
    Window around(long address) {
        Heap heap = device.heap();
        if (heap != null && heap.spans(address)) {
            Heap.Piece piece = heap.pieceNear(address);
            return piece == null ? Window.NONE : new Window(piece, Math.min(address, piece.address() + piece.bytes()));
        }
        Map.Entry<Long, Window> below = windows.floorEntry(address);
        if (below != null && below.getValue().holds(address, 1)) {
            return below.getValue();
        }
        Region region = device.regionAt(address);
        if (region == null) {
            return Window.NONE;
        }
        Window window = new Window(region, address);
        windows.put(window.start, window);
        return window;
    }

    /** Says where an address lies. */
    String describe(long address) {
        Region region = around(address).region;
        if (region != null) {
            return "at offset " + (address - region.address()) + " of " + region;
        }
        Heap heap = device.heap();
        return heap != null && heap.spans(address)
                ? "in the heap of malloc, where nothing is allocated now"
                : device.describe(address);
    }
}

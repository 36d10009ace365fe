package proxmox

import (
	"context"
	"fmt"
	"hash/crc32"
	"maps"
	"net/http"
	"net/url"
	"slices"
	"strconv"
	"strings"

	"github.com/slipway-dev/slipway/internal/hypervisor"
	"github.com/slipway-dev/slipway/internal/reconcile"
)

const (
	downloading = "download the image"
	importing   = "import the image"
)

func (v *vm) imageKey() string { return imageKey(v.spec.Image, v.owner.Namespace) }

// imageLane lets one machine at a time make the template for a site.
func (v *vm) imageLane(at site) string { return v.imageKey() + "/" + at.lane() }

// templateNote starts a template's description. Its VMID tells it from a copy made by hand.
func (v *vm) templateNote(vmid int) string { return fmt.Sprintf("%s %d\n", v.imageKey(), vmid) }

// template returns the template of the VM's image that can be cloned to a site, and makes it if there is none.
func (v *vm) template(ctx context.Context, inv *inventory, at site, active []upid) (template *guest, err error) {
	busy := func(g *guest) bool {
		return slices.ContainsFunc(active, func(task upid) bool { return task.changes(g.vmid) && task.kind() != cloneTask })
	}
	lane := v.imageLane(at)
	if _, building := v.pending.Get(lane); !building {
		if template, err = v.findTemplate(ctx, inv, at); err != nil || template != nil && template.is("template") && !busy(template) {
			return template, err
		}
	}
	err = v.inLane(ctx, lane, importing, func() (err error) {
		template, err = v.buildTemplate(ctx, at)
		return v.explainImage(lane, err)
	})
	return template, err
}

func (v *vm) explainImage(lane string, err error) error {
	if isNodeOffline(err) {
		// Another node can begin again.
		v.pending.Forget(lane)
	}
	// Someone else was first with the VMID, the conversion or the file. With a checksum, only a wrong file is refused.
	if says(err, "already exists", "template to a template") || says(err, "refusing to override") && v.spec.Image.Checksum == "" {
		return hypervisor.InProgress(importing)
	}
	explained := explain(importing, err)
	if !reconcile.IsBlocked(explained, ReasonRefused) {
		return explained
	}
	address := hypervisor.PublicURL(v.spec.Image.URL)
	return reconcile.Stalled(hypervisor.ReasonImageUnavailable, "Proxmox cannot fetch and import image %s: %s",
		address, strings.ReplaceAll(err.Error(), v.spec.Image.URL, address))
}

// findTemplate returns the template for a site, which may not be converted yet, or nil.
func (v *vm) findTemplate(ctx context.Context, inv *inventory, at site) (*guest, error) {
	for _, listed := range inv.withTag(v.imageKey()) {
		if listed.VMID < FirstTemplateVMID || listed.Node != at.node && !at.storage.isShared() {
			continue
		}
		g, err := v.read(ctx, location{listed.Node, listed.VMID})
		if err != nil && !isNodeOffline(err) {
			return nil, err
		}
		if g != nil && strings.HasPrefix(g.get("description"), v.templateNote(g.vmid)) && storageOf(g.volume(bootDisk)) == at.storage.Storage {
			return g, nil
		}
	}
	return nil, nil
}

// buildTemplate goes on from wherever an earlier attempt got: download, import, conversion.
func (v *vm) buildTemplate(ctx context.Context, at site) (*guest, error) {
	lane := v.imageLane(at)
	ended, err := v.resume(ctx, lane)
	if err != nil && !isWrongFormat(ended.upid, err) {
		return nil, err
	}
	last := download{ended.upid, err}
	active, err := v.activeTasks(ctx)
	if err != nil {
		return nil, err
	}
	_, err = v.outlast(ctx, active, importing, func(task upid) bool {
		onTemplate := scalar(task.subject()).int() >= FirstTemplateVMID && task.kind() != cloneTask && task.changes(int(scalar(task.subject()).int()))
		return onTemplate && v.isStray(task) || task.kind() == downloadTask && strings.HasPrefix(task.subject(), v.imageKey())
	})
	if err != nil {
		return nil, err
	}
	inv, err := v.currentInventory(ctx)
	if err != nil {
		return nil, err
	}
	template, err := v.findTemplate(ctx, inv, at)
	if template == nil && err == nil {
		template, err = v.importImage(ctx, inv, at, last)
	}
	if err != nil || template.is("template") {
		return template, err
	}
	if err := v.perform(ctx, lane, importing, template.node, http.MethodPost, template.path("/template"), nil); err != nil {
		return nil, err
	}
	return v.readTemplate(ctx, template.location)
}

func (v *vm) readTemplate(ctx context.Context, at location) (*guest, error) {
	g, err := v.read(ctx, at)
	if err == nil && (g == nil || !strings.HasPrefix(g.get("description"), v.templateNote(at.vmid))) {
		return nil, errMoved
	}
	return g, err
}

func (v *vm) importImage(ctx context.Context, inv *inventory, at site, last download) (*guest, error) {
	builder := location{node: v.builder(inv, at)}
	volume, err := v.fetch(ctx, inv, builder.node, v.imageLane(at), last)
	if err != nil {
		return nil, err
	}
	if builder.vmid, err = v.templateVMID(ctx, v.imageLane(at)); err != nil {
		return nil, err
	}
	err = v.perform(ctx, v.imageLane(at), importing, builder.node, http.MethodPost, "/qemu", params{
		"vmid": strconv.Itoa(builder.vmid), "name": v.imageKey(), "tags": imageTag + ";" + v.imageKey(),
		"description": v.templateNote(builder.vmid) + "\nSlipway clones its machines from this copy of " + hypervisor.PublicURL(v.spec.Image.URL),
		"scsihw":      "virtio-scsi-pci", "boot": "order=" + bootDisk,
		bootDisk: at.storage.Storage + ":0,import-from=" + volume + ",discard=on",
	})
	if err != nil {
		return nil, err
	}
	return v.readTemplate(ctx, builder)
}

// builder is the node that makes a site's template. For a shared storage, all machines choose the same.
func (v *vm) builder(inv *inventory, at site) string {
	for _, node := range slices.Sorted(maps.Keys(inv.nodes)) {
		if at.storage.isShared() && inv.nodes[node].Status == "online" && !v.isDown(node) &&
			len(inv.usable(node, "images", at.storage.Storage)) > 0 && len(inv.usable(node, "import", "")) > 0 {
			return node
		}
	}
	return at.node
}

// templateVMID starts from a hash, so that two who make the same template collide, and one gives way.
func (v *vm) templateVMID(ctx context.Context, lane string) (int, error) {
	const span = lastVMID - FirstTemplateVMID
	for offset := int(crc32.ChecksumIEEE([]byte(lane))); ; offset++ {
		vmid := FirstTemplateVMID + offset%span
		if free, err := v.isFree(ctx, vmid); free || err != nil {
			return vmid, err
		}
	}
}

// download is a task that has just ended, and its failure.
type download struct {
	task upid
	err  error
}

func isWrongFormat(task upid, err error) bool {
	return task.kind() == downloadTask && says(err, "not in qcow2 format")
}

// fetch returns the volume of the image on one of node's storages, and has Proxmox download it if there is none.
func (v *vm) fetch(ctx context.Context, inv *inventory, node, lane string, last download) (volume string, err error) {
	formats, err := ImageFormats(v.spec.Image.URL)
	if err != nil {
		return "", reconcile.Stalled(reasonInvalidSpec, "spec.image.url: %v", err)
	}
	storages := inv.usable(node, "import", "")
	if len(storages) == 0 {
		return "", reconcile.Waiting(hypervisor.ReasonStorageUnavailable, "Proxmox node %s has no active storage with content type import", node)
	}
	storage := storages[0].Storage
	present, err := v.volumes(ctx, node, storage, "import")
	if err != nil {
		return "", err
	}
	volumeOf := func(format string) string { return storage + ":import/" + v.imageKey() + "." + format }
	if index := slices.IndexFunc(formats, func(format string) bool { return slices.Contains(present, volumeOf(format)) }); index >= 0 {
		formats = formats[index : index+1]
		// Asked for a file that it has, Proxmox verifies the checksum and downloads nothing.
		if v.spec.Image.Checksum == "" || last.task.kind() == downloadTask && last.task.node() == node && last.err == nil {
			return volumeOf(formats[0]), nil
		}
	} else if last.err != nil {
		formats, err = formats[1:], last.err
	}
	for _, format := range formats {
		request := params{"content": "import", "url": v.spec.Image.URL, "filename": v.imageKey() + "." + format, "verify-certificates": "1"}
		if checksum := v.spec.Image.Checksum; checksum != "" {
			maps.Copy(request, params{"checksum": checksum, "checksum-algorithm": ChecksumAlgorithm(checksum)})
		}
		err = v.perform(ctx, lane, downloading, node, http.MethodPost, storagePath(storage)+"/download-url", request)
		if !says(err, "not in qcow2 format") {
			return volumeOf(format), err
		}
	}
	return "", err
}

func storagePath(storage string) string { return "/storage/" + url.PathEscape(storage) }

func (s *server) volumes(ctx context.Context, node, storage, content string) (volumes []string, err error) {
	var listed []struct{ VolID string }
	err = s.on(ctx, node, http.MethodGet, storagePath(storage)+"/content?content="+content, nil, &listed)
	for _, volume := range listed {
		volumes = append(volumes, volume.VolID)
	}
	return volumes, err
}

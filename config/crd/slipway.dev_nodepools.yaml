---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  annotations:
    controller-gen.kubebuilder.io/version: v0.23.0
  labels:
    clusterctl.cluster.x-k8s.io: ""
  name: nodepools.slipway.dev
spec:
  group: slipway.dev
  names:
    categories:
    - slipway
    kind: NodePool
    listKind: NodePoolList
    plural: nodepools
    singular: nodepool
  scope: Namespaced
  versions:
  - additionalPrinterColumns:
    - jsonPath: .spec.controlPlaneRef.name
      name: Control Plane
      type: string
    - jsonPath: .status.version
      name: Version
      type: string
    - jsonPath: .spec.replicas
      name: Desired
      type: integer
    - jsonPath: .status.readyReplicas
      name: Ready Nodes
      type: integer
    - jsonPath: .status.updatedReplicas
      name: Up-to-date
      type: integer
    - jsonPath: .status.conditions[?(@.type=="Ready")].status
      name: Ready
      type: string
    - jsonPath: .metadata.creationTimestamp
      name: Age
      type: date
    - jsonPath: .status.conditions[?(@.type=="Ready")].message
      name: Message
      priority: 1
      type: string
    name: v1alpha1
    schema:
      openAPIV3Schema:
        description: NodePool is a set of VMs that are a tenant's worker nodes.
        properties:
          apiVersion:
            description: |-
              APIVersion defines the versioned schema of this representation of an object.
              Servers should convert recognized schemas to the latest internal value, and
              may reject unrecognized values.
              More info: https://git.k8s.io/community/contributors/devel/sig-architecture/api-conventions.md#resources
            type: string
          kind:
            description: |-
              Kind is a string value representing the REST resource this object represents.
              Servers may infer this from the endpoint the client submits requests to.
              Cannot be updated.
              In CamelCase.
              More info: https://git.k8s.io/community/contributors/devel/sig-architecture/api-conventions.md#types-kinds
            type: string
          metadata:
            type: object
          spec:
            description: NodePoolSpec describes machines of one template that are
              joined to a tenant.
            properties:
              addresses:
                description: |-
                  Gives each machine a static address on its first network interface. A machine whose address
                  is no longer among these is replaced.
                properties:
                  ranges:
                    description: Each is an address, FIRST-LAST or a CIDR. Leave out
                      the gateway, and allow for maxSurge.
                    items:
                      maxLength: 100
                      type: string
                    maxItems: 256
                    minItems: 1
                    type: array
                    x-kubernetes-list-type: atomic
                required:
                - ranges
                type: object
              cloudInit:
                description: Your own cloud-init, which runs before the join. A change
                  replaces the machines.
                properties:
                  userData:
                    description: The text itself.
                    maxLength: 262144
                    type: string
                  userDataSecret:
                    description: |-
                      The Secret whose key userData holds the text. It is read for each new machine, and a change of
                      its content replaces none.
                    maxLength: 253
                    type: string
                type: object
              controlPlaneRef:
                description: The TenantControlPlane that the machines join. It cannot
                  change while the pool has machines.
                properties:
                  name:
                    description: The object's name.
                    maxLength: 253
                    minLength: 1
                    type: string
                required:
                - name
                type: object
              deletionPolicy:
                default: Delete
                description: |-
                  Delete removes the data or VM with the object. Retain leaves it in place, and copies the keys
                  that open it to the operator's namespace.
                enum:
                - Delete
                - Retain
                type: string
              deletionProtection:
                description: Refuses deletion of the object while true.
                type: boolean
              drainTimeout:
                default: 1h
                description: How long a Node is drained before its VM is deleted with
                  the pods that remain. 0s waits for ever.
                maxLength: 32
                type: string
                x-kubernetes-validations:
                - message: give hours, minutes or seconds, such as 24h or 1m30s
                  rule: self.matches('^([0-9]{1,5}([.][0-9]+)?[hms])+$')
              followControlPlane:
                description: Moves the pool to each release that its tenant has finished
                  upgrading to. It excludes version.
                type: boolean
              kubelet:
                description: The kubelet's settings. A change replaces the machines.
                properties:
                  config:
                    description: Fields of a KubeletConfiguration, such as maxPods
                      or systemReserved.
                    type: object
                    x-kubernetes-preserve-unknown-fields: true
                  extraArgs:
                    additionalProperties:
                      type: string
                    description: Command-line flags, by their names without dashes
                      in front.
                    maxProperties: 64
                    type: object
                type: object
              kubevirt:
                description: The template of KubeVirtMachines, in place of libvirt.
                  A change replaces the machines.
                properties:
                  cores:
                    description: How many CPU cores the VM has.
                    format: int32
                    maximum: 1024
                    minimum: 1
                    type: integer
                  memory:
                    anyOf:
                    - type: integer
                    - type: string
                    description: The VM's memory, such as 4Gi.
                    pattern: ^(\+|-)?(([0-9]+(\.[0-9]*)?)|(\.[0-9]+))(([KMGTPE]i)|[numkMGTPE]|([eE](\+|-)?(([0-9]+(\.[0-9]*)?)|(\.[0-9]+))))?$
                    x-kubernetes-int-or-string: true
                  networks:
                    description: |-
                      NetworkAttachmentDefinitions of this namespace. The VM has an interface on each, with DHCP.
                      With none, it is on the pod network.
                    items:
                      maxLength: 253
                      type: string
                    maxItems: 16
                    type: array
                    x-kubernetes-list-type: atomic
                  nodeSelector:
                    additionalProperties:
                      type: string
                    description: The labels of the management cluster's nodes on which
                      the VM may run.
                    maxProperties: 32
                    type: object
                  rootDisk:
                    description: The disk that the VM boots from.
                    properties:
                      accessMode:
                        default: ReadWriteOnce
                        description: With ReadWriteMany, a VM on Multus networks migrates
                          when its node is drained.
                        enum:
                        - ReadWriteOnce
                        - ReadWriteMany
                        type: string
                      image:
                        description: A container image that holds a disk in /disk,
                          such as quay.io/containerdisks/debian:12.
                        maxLength: 512
                        type: string
                      pvc:
                        description: A PersistentVolumeClaim of this namespace to
                          clone.
                        maxLength: 253
                        type: string
                      size:
                        anyOf:
                        - type: integer
                        - type: string
                        description: The disk's size, such as 20Gi.
                        pattern: ^(\+|-)?(([0-9]+(\.[0-9]*)?)|(\.[0-9]+))(([KMGTPE]i)|[numkMGTPE]|([eE](\+|-)?(([0-9]+(\.[0-9]*)?)|(\.[0-9]+))))?$
                        x-kubernetes-int-or-string: true
                      storageClass:
                        description: The disk's StorageClass. If absent, the cluster's
                          default.
                        maxLength: 253
                        type: string
                      url:
                        description: The http or https URL of a qcow2 or raw image.
                          It is fetched for each VM.
                        maxLength: 2048
                        type: string
                      volumeMode:
                        default: Filesystem
                        description: Whether the disk is a block device, or a file
                          on a file system.
                        enum:
                        - Block
                        - Filesystem
                        type: string
                    required:
                    - size
                    type: object
                required:
                - cores
                - memory
                - rootDisk
                type: object
              libvirt:
                description: The template of LibvirtMachines. A change that needs
                  a new VM replaces the machines.
                properties:
                  additionalNetworkInterfaces:
                    description: Network interfaces after the first. cloud-init has
                      them ask DHCP.
                    items:
                      description: LibvirtNetworkInterface is a further network interface.
                      properties:
                        networkName:
                          description: The libvirt network to which it is connected.
                          maxLength: 255
                          type: string
                      required:
                      - networkName
                      type: object
                    maxItems: 8
                    type: array
                    x-kubernetes-list-type: atomic
                  autostart:
                    description: Starts the VM whenever its host boots. A new VM is
                      started either way. True by default in a NodePool.
                    type: boolean
                  credentialsSecretRef:
                    description: |-
                      The Secret that opens the host of uri. For qemu+ssh its keys are known_hosts, and either password
                      or ssh-privatekey with an optional passphrase. For qemu+tls they are ca.crt, tls.crt and tls.key.
                    properties:
                      name:
                        description: The object's name.
                        maxLength: 253
                        minLength: 1
                        type: string
                    required:
                    - name
                    type: object
                  dataDisks:
                    description: |-
                      Empty disks after the first, which are deleted with the VM. The guest finds them by their serial
                      numbers: data1, data2 and so on.
                    items:
                      description: LibvirtDataDisk is an empty disk.
                      properties:
                        poolName:
                          description: The storage pool that holds it. By default
                            volume.poolName.
                          maxLength: 255
                          type: string
                        size:
                          anyOf:
                          - type: integer
                          - type: string
                          description: The disk's size, such as 100Gi.
                          pattern: ^(\+|-)?(([0-9]+(\.[0-9]*)?)|(\.[0-9]+))(([KMGTPE]i)|[numkMGTPE]|([eE](\+|-)?(([0-9]+(\.[0-9]*)?)|(\.[0-9]+))))?$
                          x-kubernetes-int-or-string: true
                      required:
                      - size
                      type: object
                    maxItems: 16
                    type: array
                    x-kubernetes-list-type: atomic
                  domainMemory:
                    description: The VM's memory, in MiB.
                    format: int32
                    maximum: 33554432
                    minimum: 1
                    type: integer
                  domainVcpu:
                    description: How many virtual CPUs the VM has.
                    format: int32
                    maximum: 4096
                    minimum: 1
                    type: integer
                  hypervisorRef:
                    description: The Hypervisor on which the VM runs.
                    properties:
                      name:
                        description: The object's name.
                        maxLength: 253
                        minLength: 1
                        type: string
                    required:
                    - name
                    type: object
                  hypervisorSelector:
                    description: |-
                      Selects Hypervisors by their labels; {} selects all. The VM runs on the one with the fewest
                      machines of its NodePool, and then with the least of its memory given out.
                    properties:
                      matchExpressions:
                        description: matchExpressions is a list of label selector
                          requirements. The requirements are ANDed.
                        items:
                          description: |-
                            A label selector requirement is a selector that contains values, a key, and an operator that
                            relates the key and values.
                          properties:
                            key:
                              description: key is the label key that the selector
                                applies to.
                              type: string
                            operator:
                              description: |-
                                operator represents a key's relationship to a set of values.
                                Valid operators are In, NotIn, Exists and DoesNotExist.
                              type: string
                            values:
                              description: |-
                                values is an array of string values. If the operator is In or NotIn,
                                the values array must be non-empty. If the operator is Exists or DoesNotExist,
                                the values array must be empty. This array is replaced during a strategic
                                merge patch.
                              items:
                                type: string
                              type: array
                              x-kubernetes-list-type: atomic
                          required:
                          - key
                          - operator
                          type: object
                        type: array
                        x-kubernetes-list-type: atomic
                      matchLabels:
                        additionalProperties:
                          type: string
                        description: |-
                          matchLabels is a map of {key,value} pairs. A single {key,value} in the matchLabels
                          map is equivalent to an element of matchExpressions, whose key field is "key", the
                          operator is "In", and the values array contains only "value". The requirements are ANDed.
                        type: object
                    type: object
                    x-kubernetes-map-type: atomic
                  ignKey:
                    description: |-
                      A volume that holds an Ignition config: its name in volume.poolName, or its path. It is never
                      deleted. Not for a NodePool.
                    maxLength: 1024
                    type: string
                  networkInterfaceAddress:
                    description: |-
                      A static IPv4 address on that network. A subnet, such as 192.168.122.0/24, stands for its first
                      free address from the 51st on. By default the guest asks DHCP.
                    maxLength: 64
                    type: string
                  networkInterfaceHostname:
                    description: The guest's host name. By default the machine's name.
                      Not for a NodePool.
                    maxLength: 253
                    type: string
                  networkInterfaceName:
                    description: The libvirt network to which the VM is connected.
                      By default that of networkUUID, or else "default".
                    maxLength: 255
                    type: string
                  networkInterfaceSubnet:
                    description: |-
                      What cloud-init needs to know besides networkInterfaceAddress, on a network where libvirt serves
                      no DHCP, such as a bridged one.
                    properties:
                      cidr:
                        description: The subnet, such as 192.0.2.0/24.
                        maxLength: 64
                        type: string
                      gateway:
                        description: The router of the default route.
                        maxLength: 64
                        type: string
                      nameservers:
                        description: The addresses of DNS servers.
                        items:
                          maxLength: 64
                          type: string
                        maxItems: 8
                        type: array
                        x-kubernetes-list-type: atomic
                    required:
                    - cidr
                    type: object
                  networkUUID:
                    description: The UUID of that network, instead of its name or
                      as a check of it.
                    maxLength: 64
                    type: string
                  uefi:
                    description: Boots by UEFI, without Secure Boot, instead of BIOS.
                      An aarch64 guest always does.
                    type: boolean
                  uri:
                    description: |-
                      A host of your own, instead of a Hypervisor: qemu+ssh://USER@HOST[:PORT]/system, or the same
                      with qemu+tls or qemu+tcp and no user. Adding ?no_verify=1 turns off the check of the host's key
                      or certificate.
                    maxLength: 512
                    type: string
                  volume:
                    description: The VM's disk.
                    properties:
                      baseVolumeID:
                        description: |-
                          The qcow2 or raw image to clone: the name of a volume in that pool, or the path of one in any
                          pool. Give this or image.
                        maxLength: 1024
                        type: string
                      image:
                        description: An image to download into that pool, once, and
                          to clone.
                        properties:
                          checksum:
                            description: The file's SHA-256 or SHA-512 checksum, in
                              hexadecimal.
                            maxLength: 160
                            type: string
                          url:
                            description: The http or https URL of a qcow2 or raw image
                              of at most 64 GiB.
                            maxLength: 4096
                            type: string
                        required:
                        - checksum
                        - url
                        type: object
                      poolName:
                        default: default
                        description: The storage pool that holds the VM's disk and
                          seed. It must keep its volumes as files.
                        maxLength: 255
                        type: string
                      size:
                        anyOf:
                        - type: integer
                        - type: string
                        description: The disk's size, such as 40Gi. By default that
                          of the image, and at least 16.5 GiB.
                        pattern: ^(\+|-)?(([0-9]+(\.[0-9]*)?)|(\.[0-9]+))(([KMGTPE]i)|[numkMGTPE]|([eE](\+|-)?(([0-9]+(\.[0-9]*)?)|(\.[0-9]+))))?$
                        x-kubernetes-int-or-string: true
                      volumeName:
                        description: The name of the disk's volume. By default it
                          is named by the machine's ID. Not for a NodePool.
                        maxLength: 200
                        type: string
                    type: object
                required:
                - domainMemory
                - domainVcpu
                - volume
                type: object
              mirror:
                description: |-
                  An http or https URL from which a guest fetches the programs that its image lacks: what is at
                  https://HOST/PATH is asked of MIRROR/HOST/PATH. By default, the official downloads.
                maxLength: 1024
                type: string
              nodeLabels:
                additionalProperties:
                  type: string
                description: |-
                  Labels of the Nodes, including those that a kubelet may not set, such as
                  node-role.kubernetes.io/worker. A change reaches running Nodes.
                maxProperties: 128
                type: object
              nodeTaints:
                description: Taints of the Nodes. A change reaches running Nodes.
                items:
                  description: NodeTaint keeps pods that do not tolerate it off a
                    Node.
                  properties:
                    effect:
                      description: What happens to those pods.
                      enum:
                      - NoSchedule
                      - PreferNoSchedule
                      - NoExecute
                      type: string
                    key:
                      description: The taint's key.
                      maxLength: 317
                      type: string
                    value:
                      description: The taint's value.
                      maxLength: 63
                      type: string
                  required:
                  - effect
                  - key
                  type: object
                maxItems: 64
                type: array
                x-kubernetes-list-type: atomic
              proxmox:
                description: |-
                  The template of ProxmoxMachines, in place of libvirt. A change replaces the machines. With
                  spec.addresses, network.ipConfig gives their subnet, such as 192.0.2.0/24, and its gateway.
                properties:
                  additionalNetworkDevices:
                    description: Network devices after the first.
                    items:
                      description: ProxmoxAdditionalNetworkDevice is a network device
                        after the first, and its addresses.
                      properties:
                        bridge:
                          default: vmbr0
                          description: The bridge or SDN VNet.
                          pattern: ^[a-zA-Z][-_.a-zA-Z0-9]{0,14}$
                          type: string
                        firewall:
                          default: true
                          description: Whether Proxmox's firewall filters the device.
                          type: boolean
                        ipConfig:
                          description: The device's addresses. With none, it uses
                            IPv4 DHCP.
                          properties:
                            gateway:
                              description: The IPv4 default gateway, for a static
                                ip.
                              maxLength: 64
                              type: string
                            gateway6:
                              description: The IPv6 default gateway, for a static
                                ip6.
                              maxLength: 64
                              type: string
                            ip:
                              description: An IPv4 address with its prefix length,
                                or dhcp.
                              maxLength: 64
                              type: string
                            ip6:
                              description: An IPv6 address with its prefix length,
                                dhcp, or auto for SLAAC.
                              maxLength: 64
                              type: string
                          type: object
                        linkDown:
                          description: Leaves the device unplugged.
                          type: boolean
                        macAddr:
                          description: The MAC address. By default, one derived from
                            the machine's ID.
                          maxLength: 17
                          type: string
                        model:
                          default: virtio
                          description: The emulated card.
                          enum:
                          - e1000
                          - virtio
                          - rtl8139
                          - vmxnet3
                          type: string
                        mtu:
                          description: The MTU of a virtio device. 1 is the bridge's.
                          format: int32
                          maximum: 65520
                          minimum: 0
                          type: integer
                        queues:
                          description: How many packet queues the device has.
                          format: int32
                          maximum: 64
                          minimum: 0
                          type: integer
                        rate:
                          description: A limit on the device's traffic, in megabytes
                            a second.
                          pattern: ^[0-9]{1,9}(\.[0-9]{0,9})?$
                          type: string
                        tag:
                          description: The VLAN of the device's packets. 0 is none.
                          format: int32
                          maximum: 4094
                          minimum: 0
                          type: integer
                        trunks:
                          description: The VLANs that pass through the device.
                          items:
                            format: int32
                            maximum: 4094
                            minimum: 1
                            type: integer
                          maxItems: 4094
                          type: array
                          x-kubernetes-list-type: atomic
                      type: object
                    maxItems: 31
                    type: array
                    x-kubernetes-list-type: atomic
                  cloudInit:
                    description: What the guest's cloud-init does on first boot.
                    properties:
                      user:
                        description: A cloud-config. Whoever can read the machine
                          can read it; keep secrets in userDataSecret.
                        properties:
                          bootcmd:
                            description: Commands that run early in every boot.
                            items:
                              type: string
                            type: array
                            x-kubernetes-list-type: atomic
                          ca_certs:
                            description: The certificate authorities that the guest
                              trusts.
                            properties:
                              remove_defaults:
                                description: Removes those that the image came with.
                                type: boolean
                              trusted:
                                description: Certificates to add, in PEM.
                                items:
                                  type: string
                                type: array
                                x-kubernetes-list-type: atomic
                            type: object
                          chpasswd:
                            description: How passwords are set.
                            properties:
                              expire:
                                description: '"true" if a password must be changed
                                  at the first login, or "false".'
                                maxLength: 8
                                type: string
                            type: object
                          manage_etc_hosts:
                            description: Lets cloud-init write /etc/hosts.
                            type: boolean
                          no_ssh_fingerprints:
                            description: Keeps the fingerprints of authorized keys
                              off the console.
                            type: boolean
                          package_update:
                            description: Refreshes the package lists.
                            type: boolean
                          package_upgrade:
                            description: Upgrades the installed packages.
                            type: boolean
                          packages:
                            description: Packages to install.
                            items:
                              type: string
                            type: array
                            x-kubernetes-list-type: atomic
                          password:
                            description: The default user's password.
                            type: string
                          runCmd:
                            description: Commands that run at the end of the first
                              boot.
                            items:
                              type: string
                            type: array
                            x-kubernetes-list-type: atomic
                          ssh:
                            description: What the console shows of SSH.
                            properties:
                              emit_keys_to_console:
                                description: Whether the public host keys are written
                                  to the console.
                                type: boolean
                            type: object
                          ssh_authorized_keys:
                            description: Public keys that may log in as the default
                              user.
                            items:
                              type: string
                            type: array
                            x-kubernetes-list-type: atomic
                          ssh_keys:
                            description: The guest's SSH host keys.
                            properties:
                              dsa_private:
                                description: The private DSA key.
                                type: string
                              dsa_public:
                                description: The public DSA key.
                                type: string
                              ecdsa_private:
                                description: The private ECDSA key.
                                type: string
                              ecdsa_public:
                                description: The public ECDSA key.
                                type: string
                              rsa_private:
                                description: The private RSA key.
                                type: string
                              rsa_public:
                                description: The public RSA key.
                                type: string
                            type: object
                          ssh_pwauth:
                            description: Whether SSH accepts passwords.
                            type: boolean
                          user:
                            description: The default user's name.
                            type: string
                          users:
                            description: The users to make.
                            items:
                              description: ProxmoxUser is an account in a guest.
                              properties:
                                expiredate:
                                  description: The day on which the account is disabled,
                                    as YYYY-MM-DD.
                                  pattern: ^[0-9]{4}-(0[1-9]|1[012])-(0[1-9]|[12][0-9]|3[01])$
                                  type: string
                                gecos:
                                  description: The user's real name.
                                  type: string
                                groups:
                                  description: Further groups.
                                  items:
                                    type: string
                                  type: array
                                  x-kubernetes-list-type: atomic
                                homedir:
                                  description: The home directory.
                                  pattern: ^/.+
                                  type: string
                                inactive:
                                  description: How many days after its password expires
                                    the account is disabled.
                                  format: int32
                                  minimum: 0
                                  type: integer
                                lock_passwd:
                                  description: Whether password login is disabled.
                                    cloud-init's default is true.
                                  type: boolean
                                name:
                                  description: The login name.
                                  minLength: 1
                                  type: string
                                no_create_home:
                                  description: Makes no home directory.
                                  type: boolean
                                no_log_init:
                                  description: Leaves the user out of lastlog and
                                    faillog.
                                  type: boolean
                                no_user_group:
                                  description: Makes no group of the user's name.
                                  type: boolean
                                passwd:
                                  description: The password's hash.
                                  type: string
                                primary_group:
                                  description: The primary group.
                                  type: string
                                selinux_user:
                                  description: The SELinux user.
                                  type: string
                                shell:
                                  description: The login shell.
                                  type: string
                                snapuser:
                                  description: The email address of a snap user.
                                  type: string
                                ssh_authorized_keys:
                                  description: Public keys that may log in.
                                  items:
                                    type: string
                                  type: array
                                  x-kubernetes-list-type: atomic
                                ssh_import_id:
                                  description: Launchpad or GitHub accounts whose
                                    keys may log in.
                                  items:
                                    type: string
                                  type: array
                                  x-kubernetes-list-type: atomic
                                ssh_redirect_user:
                                  description: Answers SSH logins with the default
                                    user's name.
                                  type: boolean
                                sudo:
                                  description: The user's sudo rules.
                                  items:
                                    type: string
                                  type: array
                                  x-kubernetes-list-type: atomic
                                system:
                                  description: Makes a system account.
                                  type: boolean
                              required:
                              - name
                              type: object
                            type: array
                            x-kubernetes-list-type: atomic
                          writeFiles:
                            description: The files to write.
                            items:
                              description: ProxmoxFile is a file in a guest.
                              properties:
                                content:
                                  description: What it holds.
                                  type: string
                                defer:
                                  description: Writes it after users and packages
                                    are in place.
                                  type: boolean
                                encoding:
                                  description: How content is encoded, such as b64
                                    or gz+b64.
                                  type: string
                                owner:
                                  description: Its user and group, as user:group.
                                  type: string
                                path:
                                  description: Where it is written.
                                  minLength: 1
                                  type: string
                                permissions:
                                  description: Its mode, in octal.
                                  type: string
                              required:
                              - path
                              type: object
                            type: array
                            x-kubernetes-list-type: atomic
                        type: object
                      userDataSecret:
                        description: The Secret whose key userData holds a cloud-config
                          or a script. It is read when the VM is made.
                        maxLength: 253
                        type: string
                    type: object
                  clusterRef:
                    description: |-
                      The ProxmoxCluster on which the VM runs, in place of a Hypervisor. With neither, that of its
                      Cluster API Cluster, or else the one that the label cluster.x-k8s.io/cluster-name names.
                    properties:
                      name:
                        description: The object's name.
                        maxLength: 253
                        minLength: 1
                        type: string
                    required:
                    - name
                    type: object
                  dataDisks:
                    description: |-
                      Empty disks after the boot disk, which are deleted with the VM. The guest finds them by their
                      serial numbers: data1, data2 and so on.
                    items:
                      description: ProxmoxDataDisk is an empty disk.
                      properties:
                        size:
                          description: 'Its size: a number of M, G or T.'
                          maxLength: 32
                          type: string
                        storage:
                          description: Its storage. By default, that of the boot disk.
                          maxLength: 128
                          type: string
                      required:
                      - size
                      type: object
                    maxItems: 29
                    type: array
                    x-kubernetes-list-type: atomic
                  failureDomain:
                    description: |-
                      The failure domain in which the VM is made. Each Proxmox node is one, under its own name.
                      Slipway copies that of a Cluster API Machine here.
                    maxLength: 63
                    type: string
                  hardware:
                    default:
                      cpu: 2
                      disk: 50G
                      memory: 4096
                      networkDevice:
                        bridge: vmbr0
                        firewall: true
                        model: virtio
                    description: The VM's processors, memory, boot disk and first
                      network device.
                    properties:
                      bios:
                        description: The firmware. ovmf is UEFI, and adds a disk for
                          its variables.
                        enum:
                        - seabios
                        - ovmf
                        type: string
                      cpu:
                        default: 2
                        description: Cores in each socket.
                        format: int32
                        maximum: 8192
                        minimum: 1
                        type: integer
                      cpuLimit:
                        description: How many CPUs' worth of time the VM may use.
                          0 is no limit.
                        format: int32
                        maximum: 128
                        minimum: 0
                        type: integer
                      cpuType:
                        description: The emulated processor, such as host or x86-64-v2-AES,
                          with optional flags in Proxmox's syntax.
                        maxLength: 512
                        type: string
                      disk:
                        default: 50G
                        description: 'The boot disk''s size: a number of bytes, K,
                          M, G or T. A leading + adds it to the image''s size.'
                        maxLength: 32
                        type: string
                      memory:
                        default: 4096
                        description: Memory, in MiB.
                        format: int32
                        minimum: 16
                        type: integer
                      networkDevice:
                        default:
                          bridge: vmbr0
                          firewall: true
                          model: virtio
                        description: The first network device.
                        properties:
                          bridge:
                            default: vmbr0
                            description: The bridge or SDN VNet.
                            pattern: ^[a-zA-Z][-_.a-zA-Z0-9]{0,14}$
                            type: string
                          firewall:
                            default: true
                            description: Whether Proxmox's firewall filters the device.
                            type: boolean
                          linkDown:
                            description: Leaves the device unplugged.
                            type: boolean
                          macAddr:
                            description: The MAC address. By default, one derived
                              from the machine's ID.
                            maxLength: 17
                            type: string
                          model:
                            default: virtio
                            description: The emulated card.
                            enum:
                            - e1000
                            - virtio
                            - rtl8139
                            - vmxnet3
                            type: string
                          mtu:
                            description: The MTU of a virtio device. 1 is the bridge's.
                            format: int32
                            maximum: 65520
                            minimum: 0
                            type: integer
                          queues:
                            description: How many packet queues the device has.
                            format: int32
                            maximum: 64
                            minimum: 0
                            type: integer
                          rate:
                            description: A limit on the device's traffic, in megabytes
                              a second.
                            pattern: ^[0-9]{1,9}(\.[0-9]{0,9})?$
                            type: string
                          tag:
                            description: The VLAN of the device's packets. 0 is none.
                            format: int32
                            maximum: 4094
                            minimum: 0
                            type: integer
                          trunks:
                            description: The VLANs that pass through the device.
                            items:
                              format: int32
                              maximum: 4094
                              minimum: 1
                              type: integer
                            maxItems: 4094
                            type: array
                            x-kubernetes-list-type: atomic
                        type: object
                      sockets:
                        description: CPU sockets. By default, 1.
                        format: int32
                        maximum: 64
                        minimum: 1
                        type: integer
                    type: object
                  hypervisorRef:
                    description: The Hypervisor on which the VM runs.
                    properties:
                      name:
                        description: The object's name.
                        maxLength: 253
                        minLength: 1
                        type: string
                    required:
                    - name
                    type: object
                  hypervisorSelector:
                    description: |-
                      Selects Hypervisors by their labels; {} selects all. The VM runs on the one with the fewest
                      machines of its NodePool, and then with the least of its memory given out.
                    properties:
                      matchExpressions:
                        description: matchExpressions is a list of label selector
                          requirements. The requirements are ANDed.
                        items:
                          description: |-
                            A label selector requirement is a selector that contains values, a key, and an operator that
                            relates the key and values.
                          properties:
                            key:
                              description: key is the label key that the selector
                                applies to.
                              type: string
                            operator:
                              description: |-
                                operator represents a key's relationship to a set of values.
                                Valid operators are In, NotIn, Exists and DoesNotExist.
                              type: string
                            values:
                              description: |-
                                values is an array of string values. If the operator is In or NotIn,
                                the values array must be non-empty. If the operator is Exists or DoesNotExist,
                                the values array must be empty. This array is replaced during a strategic
                                merge patch.
                              items:
                                type: string
                              type: array
                              x-kubernetes-list-type: atomic
                          required:
                          - key
                          - operator
                          type: object
                        type: array
                        x-kubernetes-list-type: atomic
                      matchLabels:
                        additionalProperties:
                          type: string
                        description: |-
                          matchLabels is a map of {key,value} pairs. A single {key,value} in the matchLabels
                          map is equivalent to an element of matchExpressions, whose key field is "key", the
                          operator is "In", and the values array contains only "value". The requirements are ANDed.
                        type: object
                    type: object
                    x-kubernetes-map-type: atomic
                  image:
                    description: The cloud image of which the VM's disk is a clone.
                    properties:
                      checksum:
                        description: The image's checksum, in hexadecimal.
                        maxLength: 128
                        type: string
                      checksumType:
                        description: The checksum's algorithm. By default, the one
                          that its length implies.
                        enum:
                        - sha256
                        - sha256sum
                        - sha512
                        - sha512sum
                        - md5
                        - md5sum
                        type: string
                      url:
                        description: An http or https URL whose path ends in .qcow2,
                          .raw, .vmdk, .img (qcow2 or raw) or .iso (raw).
                        maxLength: 4096
                        type: string
                    required:
                    - url
                    type: object
                  network:
                    description: The guest's settings for its first network device.
                    properties:
                      ipConfig:
                        description: The first device's addresses. With none, it uses
                          IPv4 DHCP.
                        properties:
                          gateway:
                            description: The IPv4 default gateway, for a static ip.
                            maxLength: 64
                            type: string
                          gateway6:
                            description: The IPv6 default gateway, for a static ip6.
                            maxLength: 64
                            type: string
                          ip:
                            description: An IPv4 address with its prefix length, or
                              dhcp.
                            maxLength: 64
                            type: string
                          ip6:
                            description: An IPv6 address with its prefix length, dhcp,
                              or auto for SLAAC.
                            maxLength: 64
                            type: string
                        type: object
                      nameServer:
                        description: The addresses of DNS servers, separated by spaces
                          or commas.
                        maxLength: 512
                        type: string
                      searchDomain:
                        description: DNS search domains, separated by spaces or commas.
                        maxLength: 2048
                        type: string
                    type: object
                  node:
                    description: The node on which the VM is made. By default, the
                      one with the most free memory.
                    maxLength: 63
                    type: string
                  options:
                    description: Further QEMU settings. One that is absent has Proxmox's
                      default.
                    properties:
                      acpi:
                        description: Whether the VM has ACPI.
                        type: boolean
                      arch:
                        description: The processor's architecture. Root-only.
                        enum:
                        - x86_64
                        - aarch64
                        type: string
                      balloon:
                        description: The least memory that ballooning leaves the VM,
                          in MiB. 0 removes the balloon device.
                        format: int32
                        minimum: 0
                        type: integer
                      description:
                        description: The VM's notes.
                        maxLength: 8192
                        type: string
                      hugePages:
                        description: The size of the huge pages that back the VM's
                          memory, in MiB. 0 is any size. Root-only.
                        enum:
                        - 0
                        - 2
                        - 1024
                        format: int32
                        type: integer
                      keepHugePages:
                        description: Keeps the huge pages when the VM stops. Root-only.
                        type: boolean
                      kvm:
                        description: Whether the VM uses hardware virtualization.
                        type: boolean
                      localTime:
                        description: Sets the VM's clock to local time, not UTC.
                        type: boolean
                      lock:
                        description: |-
                          A lock that keeps others from changing the VM. Slipway passes it to start and delete the VM.
                          Root-only.
                        enum:
                        - backup
                        - clone
                        - create
                        - migrate
                        - rollback
                        - snapshot
                        - snapshot-delete
                        - suspending
                        - suspended
                        type: string
                      numa:
                        description: Whether the VM has NUMA.
                        type: boolean
                      onBoot:
                        description: Starts the VM whenever its node boots. True by
                          default in a NodePool.
                        type: boolean
                      osType:
                        description: The guest's operating system. By default, l26.
                        enum:
                        - other
                        - wxp
                        - w2k
                        - w2k3
                        - w2k8
                        - wvista
                        - win7
                        - win8
                        - win10
                        - win11
                        - l24
                        - l26
                        - solaris
                        type: string
                      protection:
                        description: Keeps the VM and its disks from being removed
                          on Proxmox. Deleting the machine lifts it.
                        type: boolean
                      reboot:
                        description: Whether the VM may reboot. If false, a reboot
                          stops it.
                        type: boolean
                      shares:
                        description: The VM's weight in automatic ballooning. 0 turns
                          that off.
                        format: int32
                        maximum: 5000
                        minimum: 0
                        type: integer
                      tablet:
                        description: Whether the VM has a USB tablet.
                        type: boolean
                      tags:
                        description: The VM's tags. Those that start with slipway-
                          are Slipway's own.
                        items:
                          maxLength: 255
                          type: string
                        maxItems: 64
                        type: array
                        x-kubernetes-list-type: atomic
                      template:
                        description: Makes the VM a Proxmox template, which is never
                          started and gets no seed.
                        type: boolean
                      timeDriftFix:
                        description: Corrects the drift of the guest's clock.
                        type: boolean
                      vcpus:
                        description: How many of the VM's CPUs are plugged in at its
                          start. 0 is all.
                        format: int32
                        minimum: 0
                        type: integer
                      vmGenerationID:
                        description: 'The VM generation ID: a UUID, 1 for a random
                          one, or 0 for none. Root-only.'
                        pattern: ^([a-fA-F0-9]{8}(-[a-fA-F0-9]{4}){3}-[a-fA-F0-9]{12}|[01])$
                        type: string
                    type: object
                  storage:
                    description: The storage of the VM's disks. By default, the node's
                      one for disk images with the most free space.
                    maxLength: 128
                    type: string
                required:
                - image
                type: object
              repair:
                default: {}
                description: When failed machines are replaced.
                properties:
                  disabled:
                    description: Leaves failed machines in place.
                    type: boolean
                  joinTimeout:
                    default: 20m
                    description: How long a running VM has to join, at most 2h.
                    maxLength: 32
                    type: string
                    x-kubernetes-validations:
                    - message: give hours, minutes or seconds, such as 24h or 1m30s
                      rule: self.matches('^([0-9]{1,5}([.][0-9]+)?[hms])+$')
                  maxUnhealthy:
                    anyOf:
                    - type: integer
                    - type: string
                    default: 40%
                    description: |-
                      Nothing is repaired while more machines than this are failing: a number, or a percentage of
                      replicas that is rounded down. It is at least 1.
                    x-kubernetes-int-or-string: true
                  notReadyTimeout:
                    default: 5m
                    description: How long a Node may be missing or not Ready.
                    maxLength: 32
                    type: string
                    x-kubernetes-validations:
                    - message: give hours, minutes or seconds, such as 24h or 1m30s
                      rule: self.matches('^([0-9]{1,5}([.][0-9]+)?[hms])+$')
                type: object
              replicas:
                default: 1
                description: How many machines the pool has.
                format: int32
                maximum: 5000
                minimum: 0
                type: integer
              rollout:
                default: {}
                description: How machines are replaced after a change.
                properties:
                  maxSurge:
                    anyOf:
                    - type: integer
                    - type: string
                    default: 1
                    description: 'How many machines there may be beyond replicas:
                      a number, or a percentage that is rounded up.'
                    x-kubernetes-int-or-string: true
                  maxUnavailable:
                    anyOf:
                    - type: integer
                    - type: string
                    default: 0
                    description: |-
                      How many Ready Nodes there may be fewer than replicas: a number, or a percentage that is
                      rounded down. It is at least 1 if maxSurge comes to 0.
                    x-kubernetes-int-or-string: true
                  paused:
                    description: Keeps outdated machines. Scaling and repair go on,
                      with the present template.
                    type: boolean
                type: object
              version:
                description: |-
                  The Kubernetes release of the nodes, such as v1.34.3. A change replaces the machines, once the
                  tenant runs that release. If absent, the pool takes its tenant's at creation, and keeps it.
                maxLength: 64
                type: string
            required:
            - controlPlaneRef
            type: object
          status:
            default:
              observedGeneration: -1
            description: NodePoolStatus is the observed state of a NodePool.
            properties:
              conditions:
                description: Ready, and Reconciling, Stalled or Paused while they
                  apply.
                items:
                  description: Condition contains details for one aspect of the current
                    state of this API Resource.
                  properties:
                    lastTransitionTime:
                      description: |-
                        lastTransitionTime is the last time the condition transitioned from one status to another.
                        This should be when the underlying condition changed.  If that is not known, then using the time when the API field changed is acceptable.
                      format: date-time
                      type: string
                    message:
                      description: |-
                        message is a human readable message indicating details about the transition.
                        This may be an empty string.
                      maxLength: 32768
                      type: string
                    observedGeneration:
                      description: |-
                        observedGeneration represents the .metadata.generation that the condition was set based upon.
                        For instance, if .metadata.generation is currently 12, but the .status.conditions[x].observedGeneration is 9, the condition is out of date
                        with respect to the current state of the instance.
                      format: int64
                      minimum: 0
                      type: integer
                    reason:
                      description: |-
                        reason contains a programmatic identifier indicating the reason for the condition's last transition.
                        Producers of specific condition types may define expected values and meanings for this field,
                        and whether the values are considered a guaranteed API.
                        The value should be a CamelCase string.
                        This field may not be empty.
                      maxLength: 1024
                      minLength: 1
                      pattern: ^[A-Za-z]([A-Za-z0-9_,:]*[A-Za-z0-9_])?$
                      type: string
                    status:
                      description: status of the condition, one of True, False, Unknown.
                      enum:
                      - "True"
                      - "False"
                      - Unknown
                      type: string
                    type:
                      description: type of condition in CamelCase or in foo.example.com/CamelCase.
                      maxLength: 316
                      pattern: ^([a-z0-9]([-a-z0-9]*[a-z0-9])?(\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*/)?(([A-Za-z0-9][-A-Za-z0-9_.]*)?[A-Za-z0-9])$
                      type: string
                  required:
                  - lastTransitionTime
                  - message
                  - reason
                  - status
                  - type
                  type: object
                type: array
                x-kubernetes-list-map-keys:
                - type
                x-kubernetes-list-type: map
              id:
                description: |-
                  The random ID that marks what this object made outside Kubernetes. The object's identity Secret
                  proves it; knowing the ID claims nothing.
                type: string
              observedGeneration:
                description: The generation of the spec that this status describes.
                format: int64
                type: integer
              readyReplicas:
                description: How many of the machines that stay have a Ready Node.
                format: int32
                type: integer
              replicas:
                description: How many machines the pool has, including those that
                  are being removed.
                format: int32
                type: integer
              selector:
                description: The label selector of the pool's machines.
                type: string
              updatedReplicas:
                description: How many of the machines that stay need no replacement
                  to match the spec.
                format: int32
                type: integer
              version:
                description: The Kubernetes release that new machines get.
                type: string
            type: object
        required:
        - spec
        type: object
    selectableFields:
    - jsonPath: .spec.controlPlaneRef.name
    served: true
    storage: true
    subresources:
      scale:
        labelSelectorPath: .status.selector
        specReplicasPath: .spec.replicas
        statusReplicasPath: .status.replicas
      status: {}

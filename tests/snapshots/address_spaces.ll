; The address spaces, as storage classes.
target triple = "spir64"

define void @address_spaces(ptr %private, ptr addrspace(1) %global, ptr addrspace(2) %constant, ptr addrspace(3) %local,
    ptr addrspace(4) %generic, ptr addrspace(5) %device, ptr addrspace(6) %host, ptr addrspace(8) %output,
    ptr addrspace(9) %code) {
  %from_device = addrspacecast ptr addrspace(5) %device to ptr addrspace(1)
  %to_host = addrspacecast ptr addrspace(1) %global to ptr addrspace(6)
  ret void
}

import { keyCauses } from './key-causes';

export const causes = {
  ...keyCauses,
  partner: '合作伙伴',
  dns: {
    message: '无法解析主机名 {host}。',
    advice: '请检查设置中的拼写。如果无误，请检查本服务器的 DNS。',
  },
  'connection-refused': {
    message: '{host} 拒绝了连接。',
    advice: '请向合作伙伴确认其服务器是否在运行，并检查主机和 TCP 端口。',
  },
  unreachable: {
    message: '没有通往 {host} 的网络路由。',
    advice: '请检查本服务器的网络、防火墙和 VPN，以及合作伙伴的地址。',
  },
  'connection-lost': {
    message: '与 {host} 的连接已中断。',
    advice: '这类问题通常会自行恢复。如果持续出现，请向合作伙伴确认是否有防火墙或限制断开了连接。',
  },
  timeout: {
    message: '{host} 未在规定时间内响应。',
    advice: '请向合作伙伴确认其服务器正常且允许本服务器的地址访问。如果只是响应较慢，请调高超时时间。',
  },
  'timeout-local': {
    message: '文件夹{path, select, none {} other { {path} }}未在规定时间内响应。',
    advice: '请检查它所在的磁盘或网络共享。',
  },
  'tls-expired': {
    message: '{host} 的证书已{date, select, none {} other {于 {date}}}过期。',
    advice: '请联系合作伙伴更新证书。',
  },
  'tls-not-yet-valid': {
    message: '{host} 的证书尚未生效。',
    advice: '请检查本服务器的时钟。如果时间正确，请通知合作伙伴。',
  },
  'tls-untrusted': {
    message: '{host} 的证书不是由受信任的机构签发的。',
    advice:
      '如果是自签名证书，请向合作伙伴核实指纹后再信任；如果对方使用私有 CA，请将其添加到设置中；否则请对方提供完整的证书链。',
  },
  'tls-wrong-name': {
    message: '{host} 的证书与其主机名不符。',
    advice: '请改用证书中的主机名；或向合作伙伴核实指纹后，信任这一张证书。',
  },
  'tls-client-certificate': {
    message: '未提供客户端证书，或证书未被 {host} 接受。',
    advice: '请检查设置中的客户端证书和密钥，并确认合作伙伴信任该证书。',
  },
  'tls-handshake': {
    message: '无法与 {host} 建立安全连接。',
    advice: '请确认该 TCP 端口使用 TLS 的方式与设置一致，且合作伙伴支持 TLS 1.2 或更高版本。',
  },
  'host-key-unknown': {
    message: '{host} 的主机密钥尚未被信任。',
    advice: '请将其指纹与合作伙伴提供的指纹核对，确认无误后再信任。',
  },
  'host-key-changed': {
    message: '{host} 的主机密钥已变更，未发送任何密码或文件。',
    advice: '请先向合作伙伴核实新指纹再信任，以防有人冒充其服务器。',
  },
  login: {
    message: '{host} 拒绝了登录。',
    advice: '请检查设置中的登录凭据，并向合作伙伴确认账户是否被锁定或已过期。',
  },
  protocol: {
    message: '{host} 的响应不符合该协议。',
    advice: '请确认 TCP 端口和端口类型与合作伙伴的服务一致。',
  },
  'legacy-algorithms': {
    message: '{host} 似乎只支持 SHA-1 密钥交换或 CBC 加密等旧版 SSH 算法。',
    advice: '请合作伙伴升级服务器。在此之前，可在端口设置中开启“允许旧版算法”。',
  },
  'no-common-algorithm': {
    message: '无法与 {host} 协商出双方都支持的 SSH 算法。',
    advice: '请将此错误的原文发给合作伙伴，请其启用该类别的现行算法。',
  },
  'too-many-logins': {
    message: '{host} 目前不允许更多连接。',
    advice: '请检查是否有其他程序在使用此账户。如果持续出现，请合作伙伴提高连接数上限。',
  },
  'passive-mode': {
    message: '{host} 拒绝被动模式，可能只允许主动模式的 FTP。',
    advice: 'Breakwater 只使用被动模式。请合作伙伴允许被动模式，或改用 SFTP。',
  },
  'data-connection': {
    message: '已登录 {host}，但无法建立数据连接。',
    advice: '请向合作伙伴索取被动模式的端口范围，并在双方的防火墙中放行。',
  },
  'listing-format': {
    message: 'Breakwater 无法识别 {host} 的文件列表格式。',
    advice: '请合作伙伴启用 MLSD 或 Unix 格式的文件列表。',
  },
  'temporary-name': {
    message: '{host} 拒绝了临时文件名（以点开头、以 .part 结尾）。',
    advice: '请在端口设置中关闭“先以临时文件名上传”，或请合作伙伴允许此类文件名。',
  },
  'path-missing': {
    message: '文件夹{path, select, none {} other { {path} }}不存在。',
    advice: '请检查设置中的路径。如果无误，请创建该文件夹或挂载其共享；Breakwater 不会自动创建。',
  },
  'not-mounted': {
    message: '文件夹{path, select, none {} other { {path} }}所在的共享未挂载。',
    advice: '请重新挂载。如果该文件夹现在本就应位于本地磁盘，请保存端口。',
  },
  'path-forbidden': {
    message: '文件夹{path, select, none {} other { {path} }}指向 Breakwater 自己的数据目录。',
    advice: '请管理员改用其他文件夹。',
  },
  permission: {
    message: '访问{path, select, none {} other { {path} }}被拒绝。',
    advice: '请为该账户授予读写权限。如果只是禁止重命名或以点开头的文件名，请关闭临时文件名。',
  },
  'name-taken': {
    message: '目标位置已存在同名文件{path, select, none {} other {：{path}}}。',
    advice: '请等待合作伙伴取走该文件，或将端口设置为遇到同名文件时覆盖或重命名。',
  },
  'name-invalid': {
    message: '目标不接受此文件名。',
    advice: '请改用更短或更简单的文件名重新加入队列。',
  },
  'http-redirect': {
    message: '{host} 上的 URL 被重定向到了其他地址（HTTP {status}）。',
    advice: '只有下载才会跟随重定向。如果新地址可信，请将其填入设置。',
  },
  'http-unsafe-redirect': {
    message: '{host} 将下载重定向到了不安全的地址。',
    advice:
      '重定向不得脱离 HTTPS，也不得通过明文 HTTP 指向本服务器所在的内部网络。请合作伙伴更正；如果新地址可信，也可将其填入设置。',
  },
  'http-redirect-loop': {
    message: '{host} 反复重定向此下载。',
    advice: '这通常表示登录依赖浏览器的 Cookie。请检查登录凭据，并向合作伙伴索取供程序调用的 URL。',
  },
  'http-sign-in-page': {
    message: '{host} 返回了登录页面，而不是处理结果。',
    advice: '请检查设置中的登录凭据，并向合作伙伴索取供程序调用的 URL。也可能是途中的代理要求登录。',
  },
  'http-too-slow': {
    message: '{host} 的响应过于缓慢，已放弃等待。',
    advice: '请合作伙伴检查其服务器和代理。如果文件是边生成边发送的，请调高超时时间。',
  },
  'http-encoding': {
    message: '{host} 的响应经过压缩，但无法解压。',
    advice: '请合作伙伴检查该文件及其 Content-Encoding。Breakwater 支持解压 gzip、deflate 和 Brotli。',
  },
  'http-no-bucket': {
    message: '{host} 上不存在存储桶{path, select, none {} other { {path}}}。',
    advice: '请检查设置中的存储桶名称和端点。如果都无误，请尝试另一种“存储桶寻址方式”。',
  },
  'http-bucket-denied': {
    message: '{host} 拒绝列出{path, select, none {} other { {path} 中的}}对象。',
    advice: '请检查访问密钥和存储桶名称，拼错的名称可能属于他人。如果都无误，请为该密钥授予列出此前缀的权限。',
  },
  'http-wrong-region': {
    message: '存储桶{path, select, none {} other { {path} }}不在设置所指定的区域。',
    advice: '请填写该存储桶所在的区域；如果填写了端点，也请一并更正。服务器返回的原始信息中通常会给出。',
  },
  'http-forbidden': {
    message: '{host} 禁止了该请求（HTTP {status}）。',
    advice: '请向合作伙伴确认此账户和本服务器的地址是否有权使用该 URL。',
  },
  'http-not-found': {
    message: '{host} 上不存在该 URL，或不接受此请求方法（HTTP {status}）。',
    advice: '请检查设置中的 URL 和请求方法。',
  },
  'http-too-large': {
    message: '文件超过了 {host} 的大小限制（HTTP {status}）。',
    advice: '请合作伙伴调高限制，或改发较小的文件。',
  },
  'http-busy': {
    message: '请求过多，{host} 要求降低频率（HTTP {status}）。',
    advice: 'Breakwater 会等待后重试。如果持续出现，请减少同时发送的文件数。',
  },
  'http-refused': {
    message: '{host} 拒绝了该请求（HTTP {status}）。',
    advice: '请查看合作伙伴的响应，并检查文件内容和端口的请求头。',
  },
  'http-fault': {
    message: '{host} 的服务器出现故障（HTTP {status}）。',
    advice: '如果持续出现，请通知合作伙伴并附上其响应内容。',
  },
  'partner-full': {
    message: '目标位置的空间已满。',
    advice: '请释放目标位置的空间，或提高配额。',
  },
  incomplete: {
    message: '文件只传输了一部分，因此不算完成。',
    advice: '如果持续出现，请合作伙伴检查其磁盘、配额和代理。',
  },
  rejected: {
    message: '{host} 拒绝了此次传输。',
    advice: '请查看服务器返回的原始信息；如果没有说明原因，请询问合作伙伴。',
  },
  'source-changed': {
    message: '文件在读取过程中被修改或移走。',
    advice: '文件稳定后会再次接收。如果经常出现，请调高稳定时间。',
  },
  'too-large': {
    message: '文件超过了大小上限。',
    advice: '管理员可以在“设置”中调高上限，然后将文件重新排队。',
  },
  overtaken: {
    message: '更新的同名文件已先送达。',
    advice: '仅当确实需要在新版本之后再发送旧版本时，才将此文件重新排队。',
  },
  behind: {
    message: '更早的文件尚未发出：同名文件、此文件标记的文件，或严格顺序下排在前面的文件。',
    advice: '请先发送或删除那个文件，以保证文件按顺序送达。',
  },
  'set-aside': {
    message: '操作员已搁置此文件。',
    advice: '如需发送请重新排队，否则可将其删除。',
  },
  unchecked: {
    message: '服务器不告知该文件是否仍是已接收的版本。',
    advice: '请为该账户授予在此处重命名或查看文件的权限。',
  },
  'content-damaged': {
    message: '此文件已存储的内容与其 SHA-256 不再一致。',
    advice: '请重新将文件加入队列，或从备份中恢复，并检查数据目录所在的磁盘。',
  },
  shortage: {
    message: 'Breakwater 可打开的文件数或内存已用尽。',
    advice: '传输会放慢并自动继续。如果情况持续，请提高进程可打开的文件数上限。',
  },
  'content-missing': {
    message: '数据目录中缺少此文件的内容。',
    advice: '请从备份中恢复，或重新将文件加入队列。',
  },
  loop: {
    message: '此文件可能陷入了循环：每次送达之后，它都回到了转发它的端口。',
    advice: '请检查此端口的目标是否通过链接或另一个主机名指向了该端口的来源。如果不是，请将文件重新排队。',
  },
  'own-file': {
    message:
      '端口将{path, select, none {一个文件} other { {path} }}发送到了它用于接收的文件夹，继续接收会把该文件取回。',
    advice: '请使用两个文件夹，或用文件掩码排除端口发送的文件。没有文件被接收或删除。',
  },
  'disk-full': {
    message: 'Breakwater 所在的磁盘空间不足，无法接收文件。',
    advice: '请释放数据目录所在磁盘的空间，之后接收会自动恢复。',
  },
  internal: {
    message: 'Breakwater 自身出现错误。',
    advice: '详情请查看应用程序日志和服务器日志。',
  },
};
